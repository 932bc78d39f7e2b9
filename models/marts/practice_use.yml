version: 2

models:
  - name: practice_use
    description: >
      One row per practice or accepted finding, and facility, service or provider. Its use in the latest twelve
      complete months.
    data_tests:
      - unique_key: {arguments: {columns: [finding_id, level, entity_id]}}
    columns:
      - name: finding_id
        data_type: string
        description: '{{ doc("finding_id") }}'
      - name: practice_id
        data_type: string
        description: '{{ doc("practice_id") }}'
      - name: lever
        data_type: string
        description: '{{ doc("lever") }}'
      - name: drg_family
        data_type: string
        description: '{{ doc("drg_family") }}'
      - name: domain
        data_type: string
        description: '{{ doc("domain") }}'
      - name: exposure_code
        data_type: string
        description: '{{ doc("exposure_code") }}'
      - name: exposure_name
        data_type: string
        description: '{{ doc("exposure_name") }}'
      - name: level
        data_type: string
        description: '{{ doc("entity_level") }}'
      - name: entity_id
        data_type: string
        description: '{{ doc("entity_id") }}'
      - name: is_attributed
        data_type: boolean
        description: True at the level that the finding is attributed to, which carries its money.
      - name: stays
        data_type: bigint
        description: The entity's stays in the DRG family.
      - name: exposed_stays
        data_type: bigint
        description: Those that had the exposure.
      - name: expected_exposed_stays
        data_type: double
        description: For the lever `use`, how many would have had it at the peers' rates for like patients.
      - name: use_rate
        data_type: double
        description: Exposed stays over stays, as counted.
      - name: shrunk_rate
        data_type: double
        description: >
          For the lever `use`, the rate for the peer group's mix of patients, shrunk toward the peer rate as far as
          chance explains the gap.
      - name: rate_low
        data_type: double
        description: Lower end of the 95% interval of the shrunk rate.
      - name: rate_high
        data_type: double
        description: Upper end of that interval.
      - name: peer_rate
        data_type: double
        description: '{{ doc("peer_rate") }}'
      - name: money_at_stake
        data_type: double
        description: The entity's part of the finding's money at stake.
      - name: ratio
        data_type: double
        description: Its use, quantity, product cost or price over its peers' for like patients, shrunk. Null if no practice.
      - name: ratio_low
        data_type: double
        description: Lower end of that ratio's 95% interval.
      - name: ratio_high
        data_type: double
        description: Upper end of that interval.
      - name: variable_money
        data_type: double
        description: '{{ doc("variable_money") }}'
      - name: all_stays
        data_type: bigint
        description: The entity's stays in the DRG family in all complete months, on which `ratio` rests.
      - name: all_exposed_stays
        data_type: bigint
        description: Those that had the exposure.
      - name: all_quantity
        data_type: double
        description: The units on those stays' cost lines for the item. Null if it has none.
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
      - name: cost_basis
        data_type: string
        description: '{{ doc("cost_basis") }}'
