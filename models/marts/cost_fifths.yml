models:
  - name: cost_fifths
    description: >
      Is cost less certain for dearer patients? One row per scored DRG and fifth of predicted cost. It uses test stays,
      which under `crossfit` are all of them.
    data_tests:
      - unique_key: {arguments: {columns: [drg_system, drg_code, fifth]}}
    columns:
      - name: drg_system
        data_type: string
        description: "{{ doc('drg_system') }}"
      - name: drg_code
        data_type: string
        description: "{{ doc('drg_code') }}"
      - name: fifth
        data_type: int
        description: 1 for the DRG's stays with the lowest predicted cost, to 5 for the highest.
      - name: stays
        data_type: bigint
        description: Test stays in this fifth.
      - name: predicted_cost_mean
        data_type: double
        description: Mean of the predicted median.
      - name: predicted_cost_se
        data_type: double
        description: Standard error of `predicted_cost_mean`.
      - name: predicted_cost_mean_scaled
        data_type: double
        description: "`predicted_cost_mean` as a multiple of the mean stay's cost."
      - name: lower_cost_mean
        data_type: double
        description: Mean of the lower bound.
      - name: lower_cost_se
        data_type: double
        description: Standard error of `lower_cost_mean`.
      - name: lower_cost_mean_scaled
        data_type: double
        description: "`lower_cost_mean` as a multiple of the mean stay's cost."
      - name: upper_cost_mean
        data_type: double
        description: Mean of the upper bound.
      - name: upper_cost_se
        data_type: double
        description: Standard error of `upper_cost_mean`.
      - name: upper_cost_mean_scaled
        data_type: double
        description: "`upper_cost_mean` as a multiple of the mean stay's cost."
      - name: width_mean
        data_type: double
        description: Mean of the interval's width.
      - name: width_se
        data_type: double
        description: Standard error of `width_mean`.
      - name: width_mean_scaled
        data_type: double
        description: "`width_mean` as a multiple of the mean stay's cost."
      - name: high_share
        data_type: double
        description: Share of this fifth's stays above their interval.
      - name: low_share
        data_type: double
        description: Share of this fifth's stays below their interval.
      - name: is_simulated
        data_type: boolean
        description: "{{ doc('is_simulated') }}"
      - name: cost_basis
        data_type: string
        description: "{{ doc('cost_basis') }}"
