version: 2

models:
  - name: review_cases
    description: One row per practice or accepted finding, and exposed stay, for chart review. It holds patient data.
    data_tests:
      - unique_key: {arguments: {columns: [finding_id, encounter_id]}}
    columns:
      - name: finding_id
        data_type: string
        description: '{{ doc("finding_id") }}'
      - name: practice_id
        data_type: string
        description: '{{ doc("practice_id") }}'
      - name: encounter_id
        data_type: string
        description: '{{ doc("encounter_id") }}'
      - name: read_first
        data_type: boolean
        description: >
          True for five of a practice's stays: typical ones of the highest users, without a complication and not cut short where there are
          such.
      - name: read_order
        data_type: int
        description: The order in which to read the practice's stays, over all its families, from 1.
      - name: drg_family
        data_type: string
        description: '{{ doc("drg_family") }}'
      - name: drg_code
        data_type: string
        description: '{{ doc("drg_code") }}'
      - name: facility_id
        data_type: string
        description: Where the stay was.
      - name: provider_id
        data_type: string
        description: The operating provider, else the attending.
      - name: admitted_at
        data_type: timestamp
        description: When the stay began.
      - name: discharged_at
        data_type: timestamp
        description: When it ended.
      - name: first_order_hours
        data_type: double
        description: Hours from admission to the first order of the exposure. Null if untimed.
      - name: quantity
        data_type: double
        description: The units on the stay's cost lines for the item. Null if it has none.
      - name: item_cost
        data_type: double
        description: Their cost.
      - name: principal_diagnosis
        data_type: string
        description: The name of the stay's principal diagnosis.
      - name: principal_procedure
        data_type: string
        description: The name of its principal procedure.
      - name: direct_cost
        data_type: double
        description: The stay's cost, at its own prices.
      - name: expected_cost
        data_type: double
        description: Its expected cost, from the patient's state alone.
      - name: length_of_stay
        data_type: double
        description: In days.
      - name: expected_days
        data_type: double
        description: The expected length of stay.
      - name: discharge_disposition
        data_type: string
        description: Where the patient went.
      - name: has_complication
        data_type: boolean
        description: True if a diagnosis was not present on admission. Null without such flags.
      - name: is_readmitted
        data_type: boolean
        description: True if an unplanned readmission followed within 30 days. Null if that cannot be told.
      - name: is_cut_short
        data_type: boolean
        description: True after death, hospice, transfer or leaving against advice.
      - name: in_latest_year
        data_type: boolean
        description: True if the stay is in the months that the money at stake covers.
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
      - name: cost_basis
        data_type: string
        description: '{{ doc("cost_basis") }}'
