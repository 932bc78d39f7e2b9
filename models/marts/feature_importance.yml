models:
  - name: feature_importance
    description: Which early facts move each DRG's predicted cost most? One row per DRG and feature among its top 20.
    data_tests:
      - unique_key: {arguments: {columns: [drg_system, drg_code, feature]}}
    columns:
      - name: drg_system
        data_type: string
        description: "{{ doc('drg_system') }}"
      - name: drg_code
        data_type: string
        description: "{{ doc('drg_code') }}"
      - name: feature
        data_type: string
        description: The feature's label, as in `shap_values`.
      - name: kind
        data_type: string
        description: "`number`, `count`, `category` or `missing`, as in `shap_values`."
      - name: scale
        data_type: string
        description: The scale of the SHAP values, `log cost` or `cost`.
      - name: stays
        data_type: bigint
        description: Stays of the DRG that were explained.
      - name: mean_abs_shap
        data_type: double
        description: Mean size of the feature's SHAP values over those stays.
      - name: rank
        data_type: int
        description: 1 for the DRG's most important feature.
      - name: is_simulated
        data_type: boolean
        description: "{{ doc('is_simulated') }}"
      - name: cost_basis
        data_type: string
        description: "{{ doc('cost_basis') }}"
