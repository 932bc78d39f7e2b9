models:
  - name: reconciliation
    description: >
      Where did every stay and every cent of the input go? One row per fate. The rows add up to the input's totals.
    data_tests:
      - unique_key: {arguments: {columns: [reason]}}
    columns:
      - name: reason
        data_type: string
        description: "`scored`, or why not."
      - name: stays
        data_type: bigint
        description: Stays with this fate, each counted once. Money that matches no stay has none.
      - name: direct_cost
        data_type: decimal(28,4)
        description: The money with this fate.
      - name: charges
        data_type: decimal(28,4)
        description: >
          If cost is estimated, the charges with this fate, with or without a ratio. They add up to the input's charges.
      - name: is_simulated
        data_type: boolean
        description: "{{ doc('is_simulated') }}"
      - name: cost_basis
        data_type: string
        description: "{{ doc('cost_basis') }}"
