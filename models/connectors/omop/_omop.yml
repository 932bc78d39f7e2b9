sources:
  - name: omop
    description: OMOP CDM 5.3 or 5.4, as files in input_dir or as tables in input_schema. Synonyms are 5.3's names.
    database: "{{ var('input_database', none) or target.database or var('input_schema', none) or 'omop' }}"
    schema: "{{ var('input_schema', none) or 'omop' }}"
    config:
      enabled: &is_chosen "{{ (var('connector') == 'omop') | as_bool }}"
    tables:
      - name: visit_occurrence
        config:
          meta:
            is_needed: true
            required: [visit_occurrence_id, person_id, visit_concept_id]
            links: [[visit_start_date], [visit_start_datetime]]
            synonyms: {
              admitted_from_source_value: [admitting_source_value],
              discharged_to_concept_id: [discharge_to_concept_id],
              discharged_to_source_value: [discharge_to_source_value]}
        columns: [
          name: visit_occurrence_id, name: person_id, name: visit_concept_id, name: visit_source_value,
          {name: visit_start_date, data_type: time}, {name: visit_start_datetime, data_type: time},
          {name: visit_end_date, data_type: time}, {name: visit_end_datetime, data_type: time},
          name: visit_type_concept_id, name: provider_id, name: care_site_id, name: admitted_from_source_value,
          name: discharged_to_concept_id, name: discharged_to_source_value]
      - name: person
        config: {meta: {required: [person_id]}}
        columns: [
          name: person_id, {name: year_of_birth, data_type: number}, name: gender_concept_id,
          name: gender_source_value, name: race_concept_id, name: race_source_value, name: ethnicity_concept_id,
          name: ethnicity_source_value]
      - {name: death, columns: [name: person_id, {name: death_date, data_type: time}]}
      - name: provider
        config: {meta: {required: [provider_id]}}
        columns: [name: provider_id, name: specialty_concept_id, name: specialty_source_value]
      - name: concept
        config: {meta: {required: [concept_id, concept_name]}}
        columns: [
          name: concept_id, name: concept_name, name: vocabulary_id, name: concept_class_id, name: concept_code]
      - name: cost
        config: {meta: {required: [cost_event_id, cost_domain_id]}}
        columns: [
          name: cost_id, name: cost_event_id, name: cost_domain_id, name: currency_concept_id,
          {name: total_cost, data_type: money}, {name: amount_allowed, data_type: money},
          {name: total_paid, data_type: money}, {name: paid_by_payer, data_type: money},
          {name: total_charge, data_type: money}, name: payer_plan_period_id, name: revenue_code_source_value,
          name: drg_concept_id, name: drg_source_value]
      - name: drug_exposure
        config: &event {meta: {required: [], links: [[visit_occurrence_id], [person_id]]}}
        columns: [
          name: drug_exposure_id, name: person_id, name: visit_occurrence_id, name: drug_concept_id,
          name: drug_source_value, name: drug_source_concept_id, name: drug_type_concept_id,
          {name: drug_exposure_start_date, data_type: time}, {name: drug_exposure_start_datetime, data_type: time},
          &quantity {name: quantity, data_type: number}, name: provider_id]
      - name: procedure_occurrence
        config: *event
        columns: [
          name: procedure_occurrence_id, name: person_id, name: visit_occurrence_id, name: procedure_concept_id,
          name: procedure_source_value, name: procedure_source_concept_id, name: procedure_type_concept_id,
          {name: procedure_date, data_type: time}, {name: procedure_datetime, data_type: time}, *quantity,
          name: provider_id]
      - name: device_exposure
        config: *event
        columns: [
          name: device_exposure_id, name: person_id, name: visit_occurrence_id, name: device_concept_id,
          name: device_source_value, name: device_source_concept_id,
          {name: device_exposure_start_date, data_type: time}, {name: device_exposure_start_datetime, data_type: time},
          *quantity, name: provider_id]
      - name: condition_occurrence
        config: *event
        columns: [
          name: condition_occurrence_id, name: person_id, name: visit_occurrence_id, name: condition_concept_id,
          name: condition_source_value, name: condition_source_concept_id, name: condition_type_concept_id,
          {name: condition_start_date, data_type: time}, {name: condition_start_datetime, data_type: time},
          name: condition_status_concept_id, name: condition_status_source_value]
      - name: measurement
        config: *event
        columns: [
          name: measurement_id, name: person_id, name: visit_occurrence_id, name: measurement_concept_id,
          name: measurement_source_value, name: measurement_source_concept_id,
          {name: measurement_date, data_type: time}, {name: measurement_datetime, data_type: time},
          {name: value_as_number, data_type: number}, name: unit_concept_id, name: unit_source_value]
      # These two are read only to find the visit of a cost.
      - {name: visit_detail, columns: [name: visit_detail_id, name: visit_occurrence_id]}
      - name: observation
        config: {meta: {required: [observation_id]}}
        columns: [name: observation_id, name: visit_occurrence_id]

models:
  - name: omop_source
    description: "One row: the tables and columns to look for."
  - name: omop_tables
    description: One row per column found in the source, and per thing wrong with its tables.
    config: {enabled: *is_chosen, materialized: table, post_hook: "{{ costvar.stop_on_checks() }}"}
  - name: omop_columns
    description: The same, with each text column's style of number or date.
  - name: omop_visits
    description: One row per visit, with whether it is a stay, and the stay that it led to.
  - name: omop_records
    description: One row per drug, procedure, device, condition and measurement, in one shape.
  - name: omop_codes
    description: One row per way that a record names what it is, with its code and description.
  - name: omop_cost_rows
    description: One row per row of cost, with its visit and the amount that is this run's cost.
  - name: omop_cost_lines
    description: One row per amount in cost, with whether it counts, and one for the rest of each visit's total.
  - name: omop_principal_conditions
    description: One row per stay that has conditions, with its principal one, or else the first that was recorded.
  - name: omop_checks
    description: The money in cost that is in no visit's cost, with its reason, and what was found about the source.
  - name: connector_omop
    description: OMOP CDM 5.3 or 5.4. Its cost is the best amount that it has, or else bed-days.
  - {name: omop_encounters, description: One row per visit.}
  - {name: omop_costs, description: "One row per cost line, or per stay with its bed-days."}
  - {name: omop_drgs, description: "One row per visit and DRG. With few or none, its principal condition too."}
  - {name: omop_diagnoses, description: One row per condition.}
  - {name: omop_procedures, description: One row per procedure or device.}
  - {name: omop_medications, description: One row per drug exposure.}
  - {name: omop_measurements, description: One row per measurement.}
