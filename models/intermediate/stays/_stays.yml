models:
  - name: int_bills
    description: >
      One row per bill, with the one stay that it belongs to: by encounter, else by account, else by patient and
      dates.
    data_tests: [unique_key: {arguments: {columns: [bill]}}]
  - name: int_codes
    description: >
      One row per code and unit. Each diagnosis has a twin, a feature only, for when it was made in an earlier stay.
    data_tests: [unique_key: {arguments: {columns: [code_id]}}]
  - name: int_discharge_months
    description: "One row per month of discharge: its price factor, and whether it is fully exported, coded and costed."
    data_tests: [unique_key: {arguments: {columns: [discharge_month]}}]
  - name: int_cut_stays
    description: One row per stay that was in hospital on days that costs leaves out.
    data_tests:
      - unique_key: {arguments: {columns: [stay_key]}}
  - name: int_drgs
    description: One row per DRG that has a usable stay.
    data_tests: [unique_key: {arguments: {columns: [drg_system, drg_code]}}]
  - name: int_earlier_diagnoses
    description: >
      One row per usable stay and diagnosis that its patient had from an encounter that had already ended. A
      complication belongs to its own stay, and is not carried forward.
    data_tests: [unique_key: {arguments: {columns: [stay_id, code_id]}}]
  - name: int_encounters_by_stay
    description: >
      One row per encounter, with the encounter that stands for its stay. Those of one patient and billing account are
      one stay if no more than three days lie between them, as in Medicare's payment window.
    data_tests: [unique_key: {arguments: {columns: [encounter_id]}}]
  - name: int_estimated_costs
    description: >
      One row per row of stg_costs, with its charge turned into a cost. There are none if the input has direct costs.
  - name: int_event_tallies
    description: >
      One row per stay and code, and one per domain and reason for the events left out. The only scan of all events,
      and the only definition of the window: from arrival through window_hours after admission.
    data_tests:
      - unique_key:
          name: int_event_tallies_key
          arguments:
            columns: ["coalesce(stay_id, 0)", "coalesce(code_id, 0)", domain, "coalesce(left_out, '')"]
  - name: int_final_drgs
    description: "One row per stay and DRG system: its final DRG, or why it has none that can be used."
    data_tests: [unique_key: {arguments: {columns: [stay_key, drg_system]}}]
  - name: int_missing_feeds
    description: >
      One row per stay and domain whose feed was missing then: the stay is unknown there, not unexposed. A feed is
      missing from a month, a week or a facility if far fewer of its stays have any row than usual, beyond chance.
    data_tests: [unique_key: {arguments: {columns: [stay_id, domain]}}]
  - name: int_placeholder_patients
    description: >
      One row per patient_id that stands for nobody, by its spelling or because its stays cannot be one person's.
    data_tests: [unique_key: {arguments: {columns: [patient_id]}}]
  - name: int_placeholder_providers
    description: >
      One row per provider id that stands for nobody, by its spelling or because no doctor could have its caseload.
    data_tests: [unique_key: {arguments: {columns: [provider_id]}}]
  - name: int_readmissions
    description: >
      One row per inpatient stay of a known patient: whether an unplanned readmission followed within 30 days.
  - name: int_stay_codes
    description: >
      One row per usable stay and code: whether it is an exposure, and whether it was known early enough to be a
      feature.
    data_tests: [unique_key: {arguments: {columns: [stay_id, code_id]}}]
  - name: int_stay_cost_lines
    description: >
      One row per usable stay, cost category and item, net of credits. A grouped item goes by its group's name.
    data_tests:
      - unique_key:
          name: int_stay_cost_lines_key
          arguments:
            columns: [stay_id, "coalesce(cost_category, '')", "coalesce(item_code, '')"]
  - name: int_stay_dates
    description: "One row per stay of any class, usable or not: when it began and ended, over all of its encounters."
    data_tests: [unique_key: {arguments: {columns: [stay_key]}}]
  - name: int_stay_drgs
    description: One row per usable stay and DRG system in which it has a final DRG.
    data_tests: [unique_key: {arguments: {columns: [stay_id, drg_system]}}]
  - name: int_stay_fates
    description: >
      One row per usable stay, and one per reason for the rest: every encounter and every cent of the input, once.
    data_tests:
      - unique_key:
          name: int_stay_fates_key
          arguments:
            columns: ["coalesce(reason, cast(stay_id as string))"]
  - name: int_stays_with_cost_and_drg
    description: >
      One row per stay: its cost, and the first reason why it cannot be used. This is the merge of costs and DRGs.
    data_tests: [unique_key: {arguments: {columns: [stay_key]}}]
  - name: int_usable_stays
    description: One row per usable stay. Everything that fits or compares starts here.
    data_tests: [unique_key: {arguments: {columns: [encounter_id]}}]
