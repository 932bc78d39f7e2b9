models:
  - name: input_cost_ratios
    description: The hospital's cost-to-charge ratios, with the same columns under every connector.
  - name: input_costs
    description: The hospital's costs, typed, with the same columns under every connector.
  - name: input_diagnoses
    description: The hospital's diagnoses, typed, with the same columns under every connector.
  - name: input_drgs
    description: The hospital's drgs, typed, with the same columns under every connector.
  - name: input_encounters
    description: The hospital's encounters, typed, with the same columns under every connector.
  - name: input_exposure_groups
    description: The hospital's exposure groups, typed, with the same columns under every connector.
  - name: input_measurements
    description: The hospital's measurements, typed, with the same columns under every connector.
  - name: input_medications
    description: The hospital's medications, typed, with the same columns under every connector.
  - name: input_order_sets
    description: The hospital's order sets, typed, with the same columns under every connector.
  - name: input_panel
    description: The hospital's panel, typed, with the same columns under every connector.
  - name: input_price_index
    description: The hospital's price index, typed, with the same columns under every connector.
  - name: input_procedures
    description: The hospital's procedures, typed, with the same columns under every connector.
  - name: input_profile
    description: One row per input column and per note on the files, with each text column's style of number or date.
  - name: input_verdicts
    description: The hospital's verdicts, typed, with the same columns under every connector.
  - name: verdict_profile
    description: The same as input_profile, for verdicts alone.
  - name: input_sources
    description: >
      One row: where the chosen connector has the input tables, what its costs are, and the columns to look for.
  - name: verdict_source
    description: "One row: where the verdicts are. Select `verdict_source+` to read them again."
