version: 2

models:
  - name: realised_savings
    description: >
      One row per initiative and complete month from its start. The month of the start has only the stays discharged
      from that day. A month keeps its figures once they are published, unless it is restated.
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
        description: '{{ doc("actual_cost") }}'
      - name: saving
        data_type: double
        description: Baseline less actual cost. Below zero, it is a loss.
      - name: saving_low
        data_type: double
        description: Lower end of its 95% interval.
      - name: saving_high
        data_type: double
        description: Upper end of that interval.
      - name: variable_saving
        data_type: double
        description: '{{ doc("variable_saving") }}'
      - name: cumulative_saving
        data_type: double
        description: The saving from the start through this month.
      - name: cumulative_low
        data_type: double
        description: Lower end of its 95% interval. It is not the sum of the months' lower ends.
      - name: cumulative_high
        data_type: double
        description: Upper end of that interval.
      - name: catch_up
        data_type: double
        description: >
          The part of `actual_cost` that is earlier months' use of a substitute that only this month made clear.
      - name: earlier_saving
        data_type: double
        description: What was published for this month before it was last restated. Null if it never was.
      - name: restated_because
        data_type: string
        description: '{{ doc("restated_because") }}'
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
      - name: cost_basis
        data_type: string
        description: '{{ doc("cost_basis") }}'
