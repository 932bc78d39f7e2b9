version: 2

models:
  - name: variation
    description: >
      One row per facility, service or provider, and DRG family, and one for all its families together. Observed
      against expected cost and days, over the whole input.
      `practice_use` has each one's use of each practice.
    data_tests:
      - unique_key: {arguments: {columns: [level, entity_id, is_all_families, drg_family]}}
    columns:
      - name: level
        data_type: string
        description: '{{ doc("entity_level") }}'
      - name: entity_id
        data_type: string
        description: '{{ doc("entity_id") }}'
      - name: drg_family
        data_type: string
        description: The DRG family, or `all` on the row for all families.
      - name: stays
        data_type: bigint
        description: All the entity's stays in the DRG family.
      - name: observed_cost
        data_type: double
        description: Their cost, at their own prices.
      - name: expected_cost
        data_type: double
        description: Their expected cost, from the patients' state alone.
      - name: observed_days
        data_type: double
        description: Their days in hospital.
      - name: expected_days
        data_type: double
        description: Their expected days.
      - name: family_name
        data_type: string
        description: '{{ doc("family_name") }}'
      - name: compared_stays
        data_type: bigint
        description: The stays behind the ratios, which leave out stays cut short and an incomplete month.
      - name: cost_ratio
        data_type: double
        description: >
          Observed over expected cost of the compared stays, relative to `compared_with`, shrunk toward 1 as far as
          chance explains it.
      - name: cost_ratio_low
        data_type: double
        description: Lower end of that ratio's 95% interval.
      - name: cost_ratio_high
        data_type: double
        description: Upper end of that interval.
      - name: cost_outlier
        data_type: string
        description: >
          `high` or `low` if over ten stays were compared, the interval excludes 1 and the false-discovery rate is 1%, else `none`.
      - name: days_ratio
        data_type: double
        description: >
          Observed over expected days of the compared stays, relative to `compared_with`, shrunk toward 1 as far as
          chance explains it.
      - name: days_ratio_low
        data_type: double
        description: Lower end of that ratio's 95% interval.
      - name: days_ratio_high
        data_type: double
        description: Upper end of that interval.
      - name: days_outlier
        data_type: string
        description: >
          `high` or `low` if over ten stays were compared, the interval excludes 1 and the false-discovery rate is 1%, else `none`.
      - name: compared_with
        data_type: string
        description: Whose observed over expected counts as a ratio of 1.
      - name: caveat
        data_type: string
        description: Why the row's cost may not be comparable.
      - name: is_all_families
        data_type: boolean
        description: True on the row that adds up the entity's other rows. Filter on it before summing.
      - name: first_month
        data_type: date
        description: The first month of discharge in the table. Null if the input has no dates.
      - name: last_month
        data_type: date
        description: The last such month.
      - name: excess_cost
        data_type: double
        description: What the compared stays cost beyond their peers' level, at `cost_ratio`. Negative if less.
      - name: excess_days
        data_type: double
        description: Their days beyond their peers' level, at `days_ratio`. Negative if fewer.
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
      - name: cost_basis
        data_type: string
        description: '{{ doc("cost_basis") }}'
