models:
  - name: int_drg_accuracy
    description: "One row per DRG with test stays: how well its model predicted them."
    data_tests: [unique_key: {arguments: {columns: [cohort_id]}}]
  - name: int_expected_costs
    description: >
      One row per stay: the mean cost, at its own prices, and the mean days that its patient's state leads us to
      expect.
    data_tests: [unique_key: {arguments: {columns: [stay_id]}}]
  - name: int_stay_intervals
    description: >
      One row per scored stay and DRG system, back at the stay's own prices. This is the one definition of an outlier.
    data_tests: [unique_key: {arguments: {columns: [stay_id, drg_system]}}]
