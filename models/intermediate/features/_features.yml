models:
  - name: int_code_features
    description: >
      One row per code seen in a window, and statistic of it. A measurement gives its mean, and the few that are
      repeated most (vital signs) their extremes too. Anything with no value, such as an order, is counted.
    data_tests: [unique_key: {arguments: {columns: [code_id, statistic]}}]
  - name: int_detail_levels
    description: One row per feature of int_stay_details, or per level if it is a category.
    data_tests: [unique_key: {arguments: {columns: [feature_id, level]}}]
  - name: int_drg_features
    description: "One row per DRG and slot: its top_features least-missing features."
    # A test left enabled without its model is never run, and then nothing is published.
    data_tests:
      - unique_key:
          arguments: {columns: [cohort_id, slot]}
          config: &paper_only {enabled: "{{ (var('unit_tests', false) and var('method') == 'paper') | as_bool }}"}
  - name: int_feature_values
    description: One row per stay and candidate feature that it has. A category's value is its level's number.
    data_tests: [unique_key: {arguments: {columns: [stay_id, feature_id]}}]
  - name: int_features
    description: One row per candidate feature, under a label that no other has.
    data_tests: [unique_key: {arguments: {columns: [feature]}}]
  - name: int_paper_slots
    description: >
      One row per stay and large DRG: its split, and the DRG's features in numbered slots. int_drg_features names
      them.
    data_tests: [unique_key: {arguments: {columns: [stay_id, cohort_id]}, config: *paper_only}]
  - name: int_pooled_features
    description: >
      One row per feature of a pooled model. State features compete only with each other, and within families, so no
      order and no CC/MCC split can change which of them expected cost reads.
    data_tests: [unique_key: {arguments: {columns: [feature_id]}}]
  - name: int_pooled_values
    description: One row per stay and pooled feature that it has.
  - name: int_stay_details
    description: >
      One row per stay and candidate feature that is not a single code. Nothing here is learnt after the window, but
      for the month of discharge, which lets a model absorb price drift. Severity is assigned at discharge, so is
      absent.
  - name: int_stay_targets
    description: "One row per stay and DRG system: what the models need besides features. Cost is at constant prices."
    data_tests: [unique_key: {arguments: {columns: [stay_id, drg_system]}}]
