models:
  - name: shap_values
    description: >
      Why was this stay predicted to cost what it was? One row per stay, DRG system and feature: the DRG's top 20, one
      row for all others, and the base value. A stay's rows add up to its `predicted_cost` on the stated `scale`.
      Above 100,000 stays, a sample of about that many is explained, with some from every DRG.
    data_tests:
      - unique_key: {arguments: {columns: [encounter_id, drg_system, feature]}}
    columns:
      - name: encounter_id
        data_type: string
        description: "{{ doc('encounter_id') }}"
      - name: drg_system
        data_type: string
        description: "{{ doc('drg_system') }}"
      - name: drg_code
        data_type: string
        description: "{{ doc('drg_code') }}"
      - name: feature
        data_type: string
        description: The feature's label, `All other features` or `Base value`.
      - name: kind
        data_type: string
        description: >
          `number`, `count` or `category` for a feature; `missing` for `paper`'s indicator that a stay lacks one; else
          `others` or `base`.
      - name: shap_value
        data_type: double
        description: What this row adds to the prediction. The base value includes the DRG's own level.
      - name: scale
        data_type: string
        description: "`log cost` (natural logarithm) under `crossfit`, and `cost` under `paper`."
      - name: feature_value
        data_type: double
        description: >
          The stay's value of a number, null if unknown, or of a count. `Month` is in years. Under `paper` a count of
          none is missing, so null, and an indicator is 1 if its feature is missing, else 0.
      - name: feature_text
        data_type: string
        description: The stay's level of a category.
      - name: is_simulated
        data_type: boolean
        description: "{{ doc('is_simulated') }}"
      - name: cost_basis
        data_type: string
        description: "{{ doc('cost_basis') }}"
