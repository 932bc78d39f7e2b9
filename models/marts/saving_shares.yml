version: 2

models:
  - name: saving_shares
    description: >
      One row per initiative and facility, service or provider, with its part of the saving so far. Each is compared
      with its own baseline. A part rests on few stays and has no interval, so much of a small one is chance.
    data_tests:
      - unique_key: {arguments: {columns: [finding_id, level, entity_id]}}
    columns:
      - name: finding_id
        data_type: string
        description: '{{ doc("initiative_id") }}'
      - name: level
        data_type: string
        description: '{{ doc("entity_level") }}'
      - name: entity_id
        data_type: string
        description: '{{ doc("entity_id") }}'
      - name: stays
        data_type: bigint
        description: Stays in the initiative's DRG families, with or without the item.
      - name: baseline_cost
        data_type: double
        description: '{{ doc("baseline_cost") }}'
      - name: actual_cost
        data_type: double
        description: '{{ doc("actual_cost") }}'
      - name: saving
        data_type: double
        description: Baseline less actual cost. Within a level these add up to the initiative's saving.
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
      - name: cost_basis
        data_type: string
        description: '{{ doc("cost_basis") }}'
