version: 2

models:
  - name: practice_trends
    description: >
      One row per practice or accepted finding, facility and complete month. An accepted finding stays here after its
      use has fallen away, with null names once no stay at all has its exposure. Empty if the input has no dates.
    data_tests:
      - unique_key: {arguments: {columns: [finding_id, facility_id, month]}}
    columns:
      - name: finding_id
        data_type: string
        description: '{{ doc("finding_id") }}'
      - name: practice_id
        data_type: string
        description: '{{ doc("practice_id") }}'
      - name: drg_family
        data_type: string
        description: '{{ doc("drg_family") }}'
      - name: domain
        data_type: string
        description: '{{ doc("domain") }}'
      - name: exposure_code
        data_type: string
        description: '{{ doc("exposure_code") }}'
      - name: exposure_name
        data_type: string
        description: '{{ doc("exposure_name") }}'
      - name: facility_id
        data_type: string
        description: The facility, or `unknown`.
      - name: month
        data_type: date
        description: The first day of the month of discharge.
      - name: stays
        data_type: bigint
        description: The DRG family's stays.
      - name: exposed_stays
        data_type: bigint
        description: Those that had the exposure.
      - name: use_rate
        data_type: double
        description: Exposed stays over stays.
      - name: quantity
        data_type: double
        description: The units on the item's own cost lines. Null if it has none.
      - name: item_cost
        data_type: double
        description: The cost of those lines, at their own prices.
      - name: observed_cost
        data_type: double
        description: The cost of all those stays, exposed or not, at their own prices.
      - name: expected_cost
        data_type: double
        description: Their expected cost, from the patients' state alone.
      - name: excess_cost
        data_type: double
        description: For a use or a product, exposed stays times the finding's excess cost per stay.
      - name: verdict
        data_type: string
        description: '{{ doc("verdict") }}'
      - name: starts_on
        data_type: date
        description: '{{ doc("starts_on") }}'
      - name: is_after_start
        data_type: boolean
        description: True if the whole month follows `starts_on`.
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
      - name: cost_basis
        data_type: string
        description: '{{ doc("cost_basis") }}'
