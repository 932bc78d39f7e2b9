version: 2

models:
  - name: baseline_months
    description: >
      One row per initiative and month of its baseline, which shows how well the baseline fitted before the start.
    data_tests:
      - unique_key: {arguments: {columns: [finding_id, month]}}
    columns:
      - name: finding_id
        data_type: string
        description: '{{ doc("initiative_id") }}'
      - name: month
        data_type: date
        description: The first day of the month of discharge.
      - name: stays
        data_type: bigint
        description: Stays in the initiative's DRG families, with or without the item.
      - name: baseline_cost
        data_type: double
        description: '{{ doc("baseline_cost") }}'
      - name: actual_cost
        data_type: double
        description: What it did cost, on the same terms.
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
      - name: cost_basis
        data_type: string
        description: '{{ doc("cost_basis") }}'
