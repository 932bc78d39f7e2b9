models:
  - name: lagged_associations
    description: >
      Did a change of practice work? One row per panel and finding: features whose mean up to a dividing period
      predicts the change in an outcome after a lag. A search finds something even in noise, so read only the
      confirmed rows, and read them as associations, not causes.
    data_tests:
      - unique_key: {arguments: {columns: [panel_id, rank]}}
    columns:
      - name: panel_id
        data_type: string
        description: The input's `panel_id` (`panel` if it has none), `hospital providers` or `hospital facilities`.
      - name: rank
        data_type: int
        description: From 1 within the panel; confirmed findings first, then by strength.
      - name: outcome
        data_type: string
        description: The variable that changed.
      - name: features
        data_type: "{{ 'array<string>' if 'spark' in target.type else 'string[]' }}"
        description: The variables that predict the change, strongest first.
      - name: feature_names
        data_type: "{{ 'array<string>' if 'spark' in target.type else 'string[]' }}"
        description: For each feature, the exposure's description in the hospital's own panels, else the variable.
      - name: directions
        data_type: "{{ 'array<string>' if 'spark' in target.type else 'string[]' }}"
        description: >
          For each feature, whether the high entities are `high` or `low` on it, or `mixed`, as when it matters only
          together with another.
      - name: are_alike
        data_type: boolean
        description: >
          For a rule of two `mixed` features: true if the high entities are high on both or low on both, and false if
          they are high on one and low on the other.
      - name: dividing_period
        data_type: string
        description: The last period of the features' mean, in the input's own label.
      - name: lag
        data_type: int
        description: Periods from the dividing period to the last unchanged one. Missing periods count.
      - name: onset_period
        data_type: string
        description: The first period in the input that shows the change.
      - name: is_onset_only
        data_type: boolean
        description: True when the features are constant over time. The lag is then 0 by convention.
      - name: timing_note
        data_type: string
        description: Says when the dividing period and the lag cannot be told apart; otherwise null.
      - name: confirmed
        data_type: boolean
        description: True when `p_value` is at most 0.025.
      - name: p_value
        data_type: double
        description: >
          Allows for the search, the other findings and regression to the mean. It is 1 for a finding that was not
          tested, or that a search without the held-out entities did not repeat.
      - name: test
        data_type: string
        description: >
          `hold-out`, `permutation`, `too weak to test`, `regression to the mean` or `too few groups to test`.
      - name: compared
        data_type: string
        description: >
          `entity`, or `group` when the finding is among the groups' means.
      - name: effect
        data_type: double
        description: The high entities' mean change less the low entities', in the outcome's units.
      - name: effect_low
        data_type: double
        description: The lower end of the effect's 95% interval.
      - name: effect_high
        data_type: double
        description: The upper end of the effect's 95% interval.
      - name: is_effect_held_out
        data_type: boolean
        description: >
          True when the effect was measured on entities that its search never saw. Otherwise the search flatters it,
          and its interval is no test.
      - name: sensitivity
        data_type: double
        description: >
          Of the entities whose outcome moved as the finding expects of the high ones, the share that are high, from 0
          to 1. An entity moved if its change is past halfway between the low and the high entities' mean changes.
          Measured on the same entities, or groups, as `effect`; null if they all fall on one side of the rule.
      - name: specificity
        data_type: double
        description: Of the entities whose outcome did not move so, the share that are low. See `sensitivity`.
      - name: high_entities
        data_type: int
        description: Entities on the side of the rule that `directions` describes.
      - name: low_entities
        data_type: int
        description: Entities on the other side. One that lacks a feature or the change is on neither.
      - name: method
        data_type: string
        description: >
          `scan` or `gamet`.
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
      - name: cost_basis
        data_type: string
        description: '{{ doc("cost_basis") }}'
