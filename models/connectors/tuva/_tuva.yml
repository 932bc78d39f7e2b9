sources:
  - name: tuva
    description: Tuva's input layer, as files in input_dir or as tables in input_schema. Synonyms are its earlier names.
    database: "{{ var('input_database', none) or target.database or var('input_schema', none) or 'tuva' }}"
    schema: "{{ var('input_schema', none) or 'tuva' }}"
    config:
      enabled: &is_chosen "{{ (var('connector') == 'tuva') | as_bool }}"
    tables:
      - name: medical_claim
        config:
          meta:
            is_needed: true
            required: [claim_id, person_id]
            links: [[allowed_amount], [paid_amount]]
            synonyms: &person {person_id: [patient_id]}
        columns: [
          {name: claim_id, data_type: text}, {name: claim_line_number, data_type: text}, name: claim_type,
          name: person_id, {name: payer, data_type: text}, {name: data_source, data_type: text},
          {name: claim_start_date, data_type: time}, {name: claim_end_date, data_type: time},
          {name: admission_date, data_type: time}, {name: discharge_date, data_type: time},
          {name: paid_date, data_type: time}, name: admit_source_code, name: admit_type_code,
          name: discharge_disposition_code, name: bill_type_code, name: drg_code_type, name: drg_code,
          name: ms_drg_code, name: apr_drg_code, name: revenue_center_code, name: hcpcs_code,
          {name: service_unit_quantity, data_type: number}, name: rendering_npi, name: billing_npi, name: facility_npi,
          {name: allowed_amount, data_type: money}, {name: paid_amount, data_type: money}, name: diagnosis_code_type,
          name: diagnosis_code_1..25, name: diagnosis_poa_1..25, name: procedure_code_type,
          name: procedure_code_1..25, name: procedure_date_1..25]
      - name: eligibility
        config: {meta: {required: [person_id], synonyms: {<<: *person, gender: [sex]}}}
        columns: [
          name: person_id, {name: gender, data_type: text}, {name: race, data_type: text},
          {name: birth_date, data_type: time}, {name: payer, data_type: text},
          {name: enrollment_start_date, data_type: time}, {name: enrollment_end_date, data_type: time}]
      - name: encounter
        config: {meta: {required: [encounter_id, person_id], synonyms: *person}}
        columns: [
          name: encounter_id, name: person_id, name: data_source, name: encounter_type,
          {name: encounter_start_date, data_type: time}, {name: encounter_end_date, data_type: time},
          name: attending_provider_id]
      - name: medication
        config: &clinical {meta: {required: [person_id], synonyms: *person}}
        columns: [
          name: person_id, name: encounter_id, name: data_source, name: source_code, name: source_description,
          name: rxnorm_code, name: rxnorm_description, name: ndc_code, name: ndc_description,
          {name: prescribing_date, data_type: time}, {name: dispensing_date, data_type: time},
          {name: quantity, data_type: number}]
      - name: procedure
        config: *clinical
        columns: [
          name: person_id, name: encounter_id, name: data_source, name: source_code, name: source_description,
          name: normalized_code, name: normalized_description, {name: procedure_date, data_type: time}]
      - name: condition
        config: *clinical
        columns: [
          name: person_id, name: encounter_id, name: data_source, name: source_code, name: source_description,
          name: normalized_code, name: normalized_description, {name: recorded_date, data_type: time},
          name: present_on_admit_code]
      - name: observation
        config: *clinical
        columns: [
          name: person_id, name: encounter_id, name: data_source, name: source_code, name: source_description,
          name: normalized_code, name: normalized_description, {name: observation_date, data_type: time},
          name: result, name: source_units, name: normalized_units]
      - name: lab_result
        config:
          meta:
            required: [person_id]
            synonyms: {
              <<: *person, source_order_code: [source_code], source_order_description: [source_description],
              source_component_description: [source_component], result_datetime: [result_date],
              collection_datetime: [collection_date]}
        columns: [
          name: person_id, name: encounter_id, name: data_source, name: source_order_code,
          name: source_order_description, name: source_component_code, name: source_component_description,
          name: normalized_component_code, name: normalized_component_description, name: status, name: result,
          {name: result_datetime, data_type: time}, {name: collection_datetime, data_type: time},
          name: source_units, name: normalized_units]

models:
  - name: tuva_source
    description: "One row: the tables and columns to look for."
  - name: tuva_tables
    description: One row per column found in the source, and per thing wrong with its tables.
    config: {enabled: *is_chosen, materialized: table, post_hook: "{{ costvar.stop_on_checks() }}"}
  - name: tuva_columns
    description: The same, with each text column's style of number or date.
  - name: tuva_lines
    description: One row per line of an inpatient claim, and one for all the other claims.
  - name: tuva_bill_lines
    description: One row per line of a bill, with the money that is the line's own, and the bill's whole amount.
  - name: tuva_bills
    description: One row per bill, and whether a later one voids or replaces it.
  - name: tuva_stay_bills
    description: One row per bill that stands, with its stay.
  - name: tuva_visits
    description: One row per clinical encounter that is part of a stay.
  - name: tuva_codes
    description: One row per stay and diagnosis or procedure on its claims.
  - name: tuva_checks
    description: The claims' money that is in no stay, with its reason, and what was found about the source.
  - name: connector_tuva
    description: Tuva's input layer. Its cost is what payers allowed, or else paid.
  - {name: tuva_encounters, description: One row per stay.}
  - {name: tuva_costs, description: "One row per stay and item, and one for the money that is on no line."}
  - {name: tuva_drgs, description: One row per stay and DRG on its bills.}
  - {name: tuva_diagnoses, description: One row per diagnosis on a claim or in condition.}
  - {name: tuva_procedures, description: One row per procedure on a claim or in procedure.}
  - {name: tuva_medications, description: One row per row of medication.}
  - {name: tuva_measurements, description: One row per laboratory result or observation.}
