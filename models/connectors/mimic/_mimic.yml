sources:
  - name: mimic
    description: MIMIC-IV's hosp tables, in input_dir or in its folder hosp.
    config:
      enabled: &is_chosen "{{ (var('connector') == 'mimic') | as_bool }}"
    tables:
      - name: admissions
        config: {meta: {is_needed: true, required: [subject_id, hadm_id, admittime, dischtime]}}
        columns: [
          name: subject_id, name: hadm_id, name: admittime, name: dischtime, name: admission_type,
          name: admit_provider_id, name: admission_location, name: discharge_location, name: insurance, name: race,
          name: edregtime, name: hospital_expire_flag]
      - name: drgcodes
        config: {meta: {is_needed: true, required: [hadm_id, drg_type, drg_code]}}
        columns: [name: hadm_id, name: drg_type, name: drg_code, name: description, name: drg_severity]
      - name: procedures_icd
        config: {meta: {required: [hadm_id, seq_num, icd_code, icd_version]}}
        columns: [name: hadm_id, name: seq_num, name: icd_code, name: icd_version, name: chartdate]
      - name: prescriptions
        config: {meta: {required: [hadm_id, starttime, drug]}}
        columns: [name: hadm_id, name: starttime, name: drug, name: poe_id]
      - {name: patients, columns: [name: subject_id, name: gender, name: anchor_age, name: anchor_year]}
      - {name: services, columns: [name: hadm_id, name: transfertime, name: curr_service]}
      - {name: diagnoses_icd, columns: [name: hadm_id, name: seq_num, name: icd_code, name: icd_version]}
      - {name: d_icd_diagnoses, columns: &titles [name: icd_code, name: icd_version, name: long_title]}
      - {name: d_icd_procedures, columns: *titles}
      - {name: d_labitems, columns: [name: itemid, name: label, name: fluid]}
      - name: poe
        columns: [
          name: poe_id, name: hadm_id, name: ordertime, name: order_type, name: order_subtype, name: transaction_type]
      - name: labevents
        columns: [
          name: subject_id, name: hadm_id, name: itemid, name: charttime, name: storetime, name: value, name: valuenum,
          name: valueuom]

models:
  - name: mimic_columns
    description: One row per column found in the files, and per thing wrong with them.
    config: {enabled: *is_chosen, materialized: table, post_hook: "{{ costvar.stop_on_checks() }}"}
  - name: connector_mimic
    description: MIMIC-IV. It has no costs, and it moves each patient to years of their own, so its months mean nothing.
  - name: mimic_costs
    description: One row per admission. MIMIC has no costs, so bed-days stand in for them, and every output says so.
  - name: mimic_diagnoses
    description: >
      One row per coded diagnosis. They are coded at discharge, with no flag, so only the principal one is a feature.
  - name: mimic_drgs
    description: One row per admission and DRG. HCFA is MS-DRG, which staging knows.
  - name: mimic_encounters
    description: One row per admission. MIMIC gives each patient's age in one year, and the service at each transfer.
  - name: mimic_measurements
    description: >
      One row per laboratory result, timed by when it was known. Those with no admission are linked by patient and
      time.
  - name: mimic_medications
    description: >
      One row per prescription, timed by its order: the start that it gives is rounded, and may be days later.
  - name: mimic_procedures
    description: >
      One row per coded procedure, dated to the day, and per new order that is not for a medicine, a test or a bed.
  - name: mimic_source
    description: "One row: the files and columns to look for."
