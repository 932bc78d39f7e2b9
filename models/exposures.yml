exposures:
  - name: report
    label: report.html
    type: analysis
    description: One offline page for a finance chief and a physician. It holds no patient id, so it can be emailed.
    owner: {name: costvar}
    depends_on: [ref('publish')]

  - name: packets
    label: packets/*.html
    type: analysis
    description: A private, printable page for each service and each provider.
    owner: {name: costvar}
    depends_on: [ref('publish'), ref('scorecards')]

  - name: workbook
    label: findings.xlsx
    type: application
    description: The reviewers' worksheet of findings, cases to read and verdicts. It holds patient data.
    owner: {name: costvar}
    depends_on: [ref('publish'), ref('opportunities'), ref('review_cases')]

  - name: dashboard_tables
    label: tables/*.parquet
    type: dashboard
    description: Every mart as a Parquet file, for BI tools. They are not masked, and some hold patient data.
    owner: {name: costvar}
    depends_on: [ref('publish')]
