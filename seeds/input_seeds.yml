seeds:
  - name: input_terms
    description: >
      What hospitals' words and codes mean: patient classes, UB-04 admission types and discharge statuses, order
      statuses, flags, DRG systems and so on. Patterns ignore case, and the first of a kind that matches stands.
      The var input_terms adds a hospital's own words.
    config:
      column_types: {kind: string, priority: int, meaning: string, pattern: string}
    data_tests:
      - unique_key: {arguments: {columns: [kind, priority]}}

  - name: ungroupable_drgs
    description: The codes that a grouper gives a stay that it cannot place. MS-DRG 955 and 956 are real DRGs.
    config:
      column_types: {drg_system: string, drg_code: string}
    data_tests:
      - unique_key: {arguments: {columns: [drg_system, drg_code]}}

  - name: exempt_diagnoses
    description: >
      Ranges of ICD-10-CM codes, for diagnoses that have no present-on-admission flag because CMS exempts them. A
      longstanding one came with the patient. The others can arise during the stay, even if they are marked exempt.
      The longstanding ranges are from CMS's list for FY2025, without its fractures, injuries and external causes. The
      others are wider than that list, which changes each year.
    config:
      column_types: {first_code: string, last_code: string, is_longstanding: boolean, description: string}

  - name: planned_care
    description: >
      The DRGs and principal diagnoses of care that is always planned, whatever the admission type says: transplants,
      chemotherapy, radiotherapy and rehabilitation. Such a stay is not a readmission. A diagnosis matches by its first
      characters. Those of ICD-10-CM are AHRQ's CCS categories 45 and 254, which CMS counts as always planned.
    config:
      column_types: {code_system: string, code: string, description: string}

  - name: stay_reasons
    description: Every reason why an encounter or money is not scored, with what to do about it.
    config:
      column_types: {reason: string, detail: string, action: string}
    data_tests:
      - unique_key: {arguments: {columns: [reason]}}
