models:
  - name: int_entity_savings
    description: >
      One row per part of a practice and facility, service or provider: its ratio to its peers, and its money.
    data_tests: [unique_key: {arguments: {columns: [finding_id, level, entity_id]}}]
  - name: int_finding_verdicts
    description: >
      One row per finding and answer that reaches it. An answer on any code of an item, or any member of a group,
      reaches that family's part of the practice; one on a practice reaches all its parts. Of several, the latest
      verdict `stands`.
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
  - name: int_initiative_codes
    description: "One row per initiative and code that it counts: those of its item and of known substitutes."
  - name: int_initiative_findings
    description: One row per measured finding on an initiative's codes, with what it is worth in this run.
  - name: int_initiative_items
    description: One row per stay and item that savings are measured from, in the money of its day.
  - name: int_initiative_stays
    description: One row per stay of a complete month, with only those facts that stay as they are when months are added.
