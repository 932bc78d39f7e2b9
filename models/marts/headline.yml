version: 2

models:
  - name: headline
    description: One row. The money at stake in all practices that reviewers have not rejected, and what has been saved.
    data_tests:
      - unique_key: {arguments: {columns: [measure]}}
    columns:
      - name: measure
        data_type: string
        description: Always `money_at_stake`.
      - name: money_at_stake
        data_type: double
        description: The sum of `opportunities.money_at_stake`.
      - name: money_low
        data_type: double
        description: Lower end of its 95% interval. It is not the sum of the rows' lower ends.
      - name: money_high
        data_type: double
        description: Upper end of that interval.
      - name: variable_money
        data_type: double
        description: '{{ doc("variable_money") }}'
      - name: accepted_money
        data_type: double
        description: The part in findings that reviewers accepted.
      - name: rejected_money
        data_type: double
        description: What rejected findings would have added.
      - name: practices
        data_type: bigint
        description: Practices that are not rejected.
      - name: practices_with_savings
        data_type: bigint
        description: Those with money at stake.
      - name: rejected_practices
        data_type: bigint
        description: Practices that reviewers rejected.
      - name: initiatives
        data_type: bigint
        description: Rows of `initiatives`.
      - name: saved_so_far
        data_type: double
        description: The sum of their savings since each began, losses included. Null until a month has been measured.
      - name: saved_low
        data_type: double
        description: Lower end of its 95% interval.
      - name: saved_high
        data_type: double
        description: Upper end of that interval.
      - name: variable_saved
        data_type: double
        description: '{{ doc("variable_saving") }}'
      - name: estimated_saved
        data_type: double
        description: The part that is not seen in cost lines, but is a change in use times its estimated effect on cost.
      - name: drg_system
        data_type: string
        description: The DRG system in which money is totalled.
      - name: first_month
        data_type: date
        description: >
          The first of the months that the money covers. Null if the input has no dates, when it covers all stays.
      - name: last_month
        data_type: date
        description: The last of those months.
      - name: stays
        data_type: bigint
        description: Stays in those months.
      - name: total_cost
        data_type: double
        description: Their cost, at the same prices as the money at stake.
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
      - name: cost_basis
        data_type: string
        description: '{{ doc("cost_basis") }}'
