version: 2

seeds:
  - name: drg_families
    description: >
      MS-DRG numbers that differ only by complication or comorbidity (CC/MCC), from 2015 through
      FY2027. A complication moves a stay between them, so they are compared as one family, named by
      its lowest number (but 275 is in 276's). Finding ids rest on these names. A DRG that is not
      listed is its own family.
    config:
      column_types: {drg_system: string, drg_code: string, drg_family: string}
    data_tests:
      - unique_key:
          arguments: {columns: [drg_system, drg_code]}
