models:
  - name: int_entity_savings
    description: "One row per practice and entity that it is attributed to: what matching the peer rate would save."
    data_tests: [unique_key: {arguments: {columns: [finding_id, entity_id]}}]
  - name: int_findings
    description: One row per DRG family and exposure, in words as well as numbers, before any verdict or money.
    data_tests: [unique_key: {arguments: {columns: [drg_family, code_id]}}]
  - name: int_followed_exposures
    description: One row per followed finding and stay of its family, unless the stay's exposure is unknown.
    data_tests: [unique_key: {arguments: {columns: [finding_id, stay_id]}}]
  - name: int_followed_findings
    description: "One row per finding that is followed over time: each practice, and whatever reviewers accepted."
    data_tests: [unique_key: {arguments: {columns: [finding_id]}}]
  - name: int_practice_savings
    description: One row per practice that could save money, before any verdict.
    data_tests: [unique_key: {arguments: {columns: [finding_id]}}]
  - name: int_use_gaps
    description: >
      One row per followed finding and facility, service or provider: use in the latest year, beside what peers do for
      like patients. The gap is shrunk by the share of such gaps that is chance.
    data_tests: [unique_key: {arguments: {columns: [finding_id, level, entity_id]}}]
