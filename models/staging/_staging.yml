models:
  - name: stg_account_encounters
    description: >
      One row per encounter that has a billing account. Those of one patient are one episode if no more than three days
      lie between them. What is coded by account goes to its main encounter.
    data_tests: [unique_key: {arguments: {columns: [encounter_id]}}]
  - name: stg_codes
    description: >
      One row per way that an event or a supply is spelled, with its code and flags. Events are many and their
      spellings few, so the cleaning is done here and joined back.
    data_tests:
      - unique_key:
          name: stg_codes_key
          arguments:
            columns: [domain, spelled_code, spelled_unit, spelled_status, spelled_present_on_admission, spelled_is_principal]
  - name: stg_cost_ratios
    description: One row per row of cost_ratios. A blank category, facility or year stands for any.
  - name: stg_cost_rows
    description: >
      One row per row of costs, with its ids as encounters spells them, its bill, and how much it looks like a total.
      A bill is the lines that name their stay in the same way.
  - name: stg_costs
    description: One row per bill, category, item and kind of line.
    data_tests:
      - unique_key:
          name: stg_costs_key
          arguments:
            columns: [bill, "coalesce(cost_category, '')", "coalesce(item_code, '')", line_kind]
  - name: stg_drgs
    description: >
      One row per encounter and way that a DRG is written for it, with its system, code and severity told apart.
  - name: stg_encounters
    description: One row per encounter. A repeated row counts once; rows that differ make the encounter conflicting.
    data_tests: [unique_key: {arguments: {columns: [encounter_id]}}]
  - name: stg_events
    description: >
      One row per order, diagnosis or measurement, typed and cleaned. A view: int_event_tallies scans it once.
  - name: stg_ids
    description: One row per spelling of an id in each table, with the id in `encounters` that it stands for.
    data_tests: [unique_key: {arguments: {columns: [table_name, column_name, spelled]}}]
  - name: stg_panel
    description: >
      One row per row of the panel input, typed. A view, since it may hold tens of millions: the panel models clean
      its labels on their distinct values.
  - name: stg_price_index
    description: One row per month of the price index. Rows that cannot be read are gathered under a null month.
    data_tests: [unique_key: {name: stg_price_index_key, arguments: {columns: ["coalesce(month, date '1900-01-01')"]}}]
  - name: stg_provenance
    description: "One row: what kind of data this run is on."
    data_tests: [unique_key: {arguments: {columns: [cost_basis]}}]
  - name: stg_verdicts
    description: "One row per finding: the latest value given for each field, and how many of its answers cannot be read."
    data_tests: [unique_key: {arguments: {columns: [finding_id]}}]
