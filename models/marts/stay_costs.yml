models:
  - name: stay_costs
    description: >
      Which stays cost more or less than their first hours predicted? One row per scored stay and DRG system. Money
      is at each stay's own prices; filter to one system before adding it up.
    data_tests:
      - unique_key: {arguments: {columns: [encounter_id, drg_system]}}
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
      - name: drg_family
        data_type: string
        description: "{{ doc('drg_family') }}"
      - name: is_primary_system
        data_type: boolean
        description: True in the one DRG system in which money is totalled.
      - name: facility_id
        data_type: string
        description: Where the stay took place.
      - name: service_line
        data_type: string
        description: The service that cared for it.
      - name: discharge_month
        data_type: date
        description: The first day of the month of discharge.
      - name: direct_cost
        data_type: decimal(18,4)
        description: What the stay cost, net of credits.
      - name: predicted_cost
        data_type: double
        description: The median cost predicted from the early window, orders and facility included.
      - name: lower_cost
        data_type: double
        description: The lower end of the prediction interval.
      - name: upper_cost
        data_type: double
        description: The upper end of the prediction interval.
      - name: expected_cost
        data_type: double
        description: The mean cost expected from the patient's state alone. Measure money against this.
      - name: outlier
        data_type: string
        description: "`high` above the interval, `low` below it, else `none`."
      - name: split
        data_type: string
        description: "`train`, `calibration` or `test`. Always `test` under `crossfit`, whose models never saw the patient."
      - name: is_cut_short
        data_type: boolean
        description: The stay ended in death, hospice, a transfer or against advice, so a low cost is not cheap care.
      - name: direct_cost_scaled
        data_type: double
        description: "`direct_cost` as a multiple of the mean stay's cost."
      - name: predicted_cost_scaled
        data_type: double
        description: "`predicted_cost` as a multiple of the mean stay's cost."
      - name: lower_cost_scaled
        data_type: double
        description: "`lower_cost` as a multiple of the mean stay's cost."
      - name: upper_cost_scaled
        data_type: double
        description: "`upper_cost` as a multiple of the mean stay's cost."
      - name: expected_cost_scaled
        data_type: double
        description: "`expected_cost` as a multiple of the mean stay's cost."
      - name: provider_id
        data_type: string
        description: The operating provider, else the attending, as in `variation`.
      - name: days
        data_type: double
        description: The length of stay.
      - name: expected_days
        data_type: double
        description: The mean length of stay expected from the patient's state alone.
      - name: is_simulated
        data_type: boolean
        description: "{{ doc('is_simulated') }}"
      - name: cost_basis
        data_type: string
        description: "{{ doc('cost_basis') }}"
