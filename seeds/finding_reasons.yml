version: 2

seeds:
  - name: finding_reasons
    description: Each reason for a finding, with its kind, its sentence, and what evidence it lacks.
    config:
      column_types: {reason: string, kind: string, sentence: string, missing_evidence: string}
    data_tests:
      - unique_key: {arguments: {columns: [reason]}}
  - name: initiative_statuses
    description: Each reason for an initiative's status, with the status and the sentence that says it.
