sources:
  - name: sparcs
    config:
      enabled: &is_chosen "{{ (var('connector') == 'sparcs') | as_bool }}"
    tables:
      - name: discharges
        description: New York's public file of inpatient discharges. Headers differ by year, and by who saved it.
        config:
          meta:
            is_needed: true
            has_any_name: true
            required: [apr_drg_code, total_costs]
            synonyms: {
              hospital_service_area: [health_service_area], permanent_facility_id: [facility_id], age_group: [age],
              gender: [sex], length_of_stay: [los], payment_typology_1: [source_of_payment_1],
              ccsr_diagnosis_code: [ccs_diagnosis_code], ccsr_diagnosis_description: [ccs_diagnosis_description],
              ccsr_procedure_code: [ccs_procedure_code], ccsr_procedure_description: [ccs_procedure_description]}
        # A stay's id is made from these, in this order.
        columns: [
          name: apr_drg_code, name: total_costs, name: apr_drg_description, name: apr_severity_of_illness_code,
          name: hospital_county, name: facility_name, name: race, name: ethnicity, name: type_of_admission,
          name: patient_disposition, name: discharge_year, name: birth_weight, name: total_charges,
          name: emergency_department_indicator, name: attending_provider_license_number,
          name: operating_provider_license_number, name: hospital_service_area, name: permanent_facility_id,
          name: age_group, name: gender, name: length_of_stay, name: payment_typology_1, name: ccsr_diagnosis_code,
          name: ccsr_diagnosis_description, name: ccsr_procedure_code, name: ccsr_procedure_description]

models:
  - name: sparcs_columns
    description: One row per column found in the files, and per thing wrong with them.
    config: {enabled: *is_chosen, materialized: table, post_hook: "{{ costvar.stop_on_checks() }}"}
  - name: connector_sparcs
    description: New York's inpatient discharges, whose total cost the state estimates from charges.
  - name: sparcs_costs
    description: "One row per discharge: its total cost, which New York estimates from charges."
  - name: sparcs_diagnoses
    description: "One row per discharge that has a principal diagnosis: its CCS or CCSR category. Category 0 is none."
  - name: sparcs_discharges
    description: >
      One row per discharge. Rows have no ids, so each is named by its content, and identical rows are numbered.
  - name: sparcs_drgs
    description: "One row per discharge: its APR-DRG, with the severity where the file has its code."
  - name: sparcs_encounters
    description: >
      One row per discharge. Severity, risk of mortality and charges are known only at discharge, so none is an x_
      fact.
  - name: sparcs_procedures
    description: "One row per discharge that has a principal procedure: its CCS or CCSR category. Category 0 is none."
  - name: sparcs_source
    description: "One row: the files and columns to look for."
