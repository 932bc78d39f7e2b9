models:
  - name: int_entity_savings
    description: >
      One row per part of a practice and facility, service or provider: its ratio to its peers, and its money.
    data_tests: [unique_key: {arguments: {columns: [finding_id, level, entity_id]}}]
  - name: int_finding_verdicts
    description: >
      One row per finding and verdict that reaches it. A verdict on any code of an item, or any member of a group,
      reaches that family's part of the practice; one on a practice reaches all its parts. Of several, the latest
      `stands`.
    data_tests: [unique_key: {arguments: {columns: [carrier_id, finding_id]}}]
  - name: int_finding_words
    description: "One row per finding, in words: its evidence, its comparator and its peers."
  - name: int_findings
    description: >
      One row per DRG family and code, and one per price that differs there: what was found, before any verdict.
    data_tests: [unique_key: {arguments: {columns: [finding_id]}}]
  - name: int_followed_exposures
    description: >
      One row per followed finding and stay of its family, unless it is not known whether the stay had the item.
    data_tests: [unique_key: {arguments: {columns: [finding_id, stay_id]}}]
  - name: int_followed_findings
    description: >
      One row per finding that is followed over time: each part of a practice, and whatever reviewers accepted.
    data_tests: [unique_key: {arguments: {columns: [finding_id]}}]
