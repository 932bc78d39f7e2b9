models:
  - name: scorecards
    description: >
      Why does a provider or service differ? One row per facility, service, provider, measure and part, over
      all complete months. Within a measure, rows add up to any of the three.
    data_tests:
      - unique_key:
          name: one_row_per_scorecard_measure
          arguments:
            columns:
              - measure
              - coalesce(facility_id, '')
              - coalesce(service_line, '')
              - coalesce(provider_id, '')
              - coalesce(part, '')
    columns:
      - name: facility_id
        data_type: string
        description: Where the stays took place.
      - name: service_line
        data_type: string
        description: The service that cared for them.
      - name: provider_id
        data_type: string
        description: The operating provider, else the attending. For `money_at_stake`, whoever's choice it is.
      - name: measure
        data_type: string
        description: >
          `cost` and `days`, for the stays that `variation` compares; `expected_cost` and `expected_days`, which say how
          sick the patients were; `death`, `complication`, `facility_discharge` and `readmission`; and `money_at_stake`,
          which covers the latest twelve months.
      - name: part
        data_type: string
        description: For `cost`, the cost category. For `money_at_stake`, the `practice_id`.
      - name: stays
        data_type: bigint
        description: The stays that count. For `cost`, those whose peers had the category. Null for `money_at_stake`.
      - name: shared_stays
        data_type: bigint
        description: Those in a DRG family with at least three providers, so that no colleague's own figure can be worked out.
      - name: observed
        data_type: double
        description: The sum of the measure over the stays.
      - name: expected
        data_type: double
        description: >
          The same sum at the rates of the DRG family in all facilities. `cost` and `days` are in proportion to what the
          patients' state predicts, and at the facility's own level, so they compare providers and never facilities. The
          four outcomes are at the rate of the family's low, middle or high third by expected cost.
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
      - name: cost_basis
        data_type: string
        description: '{{ doc("cost_basis") }}'
