version: 2

models:
  - name: initiatives
    description: >
      One row per accepted practice or finding that has a `starts_on`, with what it has saved and how it stands.
    data_tests:
      - unique_key: {arguments: {columns: [finding_id]}}
    columns:
      - name: finding_id
        data_type: string
        description: '{{ doc("initiative_id") }}'
      - name: practice_id
        data_type: string
        description: '{{ doc("practice_id") }}'
      - name: lever
        data_type: string
        description: '{{ doc("lever") }}'
      - name: domain
        data_type: string
        description: '{{ doc("domain") }}'
      - name: exposure_name
        data_type: string
        description: The item, or its group of substitutes.
      - name: family_name
        data_type: string
        description: Its DRG family, or `All DRG families` for a whole practice.
      - name: owner
        data_type: string
        description: Who is to make the change.
      - name: starts_on
        data_type: date
        description: '{{ doc("starts_on") }}'
      - name: target
        data_type: double
        description: '{{ doc("saving_target") }}'
      - name: note
        data_type: string
        description: The reviewer's note.
      - name: reviewer
        data_type: string
        description: Who gave the verdict.
      - name: reviewed_on
        data_type: date
        description: The date of the latest answer that has one.
      - name: last_reviewed
        data_type: date
        description: '{{ doc("last_reviewed") }}'
      - name: answers_so_far
        data_type: int
        description: '{{ doc("answers_so_far") }}'
      - name: yearly_goal
        data_type: double
        description: The target, or else the money at stake when it was accepted. Null if that was nothing.
      - name: baseline_months
        data_type: int
        description: Its rows in `baseline_months`.
      - name: months
        data_type: int
        description: Its rows in `realised_savings`.
      - name: stays
        data_type: bigint
        description: The stays of those months.
      - name: saving
        data_type: double
        description: The sum of those months. Null while there is none, and `status_reason` says why.
      - name: saving_low
        data_type: double
        description: Lower end of its 95% interval. The saving is clear if this is above zero.
      - name: saving_high
        data_type: double
        description: Upper end of that interval.
      - name: variable_saving
        data_type: double
        description: '{{ doc("variable_saving") }}'
      - name: following_saving
        data_type: double
        description: >
          The days and complications that the finding implies were saved too. It is not measured, and not in `saving`.
      - name: due_so_far
        data_type: double
        description: The part of `yearly_goal` for the days from the start through the latest month.
      - name: progress
        data_type: double
        description: "`saving` and `following_saving`, over `due_so_far`."
      - name: valued_by
        data_type: string
        description: "`cost lines`, or `estimated effect` where each use is valued at the finding's net cost."
      - name: substitutes
        data_type: string
        description: The items that were found to have taken its place, apart from those known before the start.
      - name: earlier_saving
        data_type: double
        description: >
          What `saving` would be without its latest restatement. Null if there was none.
      - name: restated_because
        data_type: string
        description: '{{ doc("restated_because") }}'
      - name: days_before
        data_type: double
        description: The mean length of stay that the baseline's rates give for the patients since the start.
      - name: days_after
        data_type: double
        description: Their actual mean length of stay.
      - name: days_finding
        data_type: string
        description: '{{ doc("outcome_change") }}'
      - name: death_before
        data_type: double
        description: The share who died that the baseline's rates give for the patients since the start.
      - name: death_after
        data_type: double
        description: The share who died among them.
      - name: death_finding
        data_type: string
        description: '{{ doc("outcome_change") }}'
      - name: complication_before
        data_type: double
        description: The share with a complication that the baseline's rates give for the patients since the start.
      - name: complication_after
        data_type: double
        description: The share with a complication among them.
      - name: complication_finding
        data_type: string
        description: '{{ doc("outcome_change") }}'
      - name: readmission_before
        data_type: double
        description: The share readmitted that the baseline's rates give for the patients since the start.
      - name: readmission_after
        data_type: double
        description: The share readmitted among them.
      - name: readmission_finding
        data_type: string
        description: '{{ doc("outcome_change") }}'
      - name: status
        data_type: string
        description: >
          `too_early`, `on_track`, `behind`, `no_change`, `slipping` or `quality_concern`; or, with no saving claimed,
          `short_baseline` or `not_measurable`.
      - name: status_reason
        data_type: string
        description: Why, in a sentence.
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
      - name: cost_basis
        data_type: string
        description: '{{ doc("cost_basis") }}'
