models:
  - name: int_contingency_counts
    description: "One row per large DRG, side and exposure seen in that DRG: its outliers against all its other stays."
    data_tests: [unique_key: {arguments: {columns: [cohort_id, side, code_id]}}]
  - name: int_distinct_tables
    description: One row per distinct 2x2 table. Most comparisons share theirs with others, so each is tested once.
    data_tests:
      - unique_key:
          name: int_distinct_tables_key
          arguments:
            columns: [outliers_exposed, outliers_unexposed, others_exposed, others_unexposed]
