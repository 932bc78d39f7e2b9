# The input contract. Readers, templates and the input_<table> models all take their columns from here.
# A data_type says how a value is read: an id or a label as spelled, text without padding, the rest parsed.
sources:
  - name: hospital
    description: >
      The hospital's own tables, as files in `input_dir` or in the warehouse's `input_schema`. They are only ever read.
    database: "{{ var('input_database', none) or target.database or var('input_schema', none) or 'hospital' }}"
    schema: "{{ var('input_schema', none) or 'hospital' }}"
    tables:
      - name: encounters
        description: One row per encounter. Any column named x_* is a fact that was known on admission.
        config:
          meta:
            is_needed: true
            required: [encounter_id]
            synonyms: {admitted_at: [admit_date], discharged_at: [discharge_date]}
            takes_facts: true
        columns: [
          &encounter {name: encounter_id, data_type: id}, &patient {name: patient_id, data_type: id},
          &account {name: account_id, data_type: id}, {name: admitted_at, data_type: time},
          {name: discharged_at, data_type: time}, {name: arrived_at, data_type: time},
          {name: length_of_stay, data_type: number}, {name: age, data_type: number}, {name: sex, data_type: text},
          {name: race, data_type: text}, {name: ethnicity, data_type: text}, {name: payer, data_type: text},
          {name: admission_type, data_type: text}, {name: admission_source, data_type: text},
          {name: discharge_disposition, data_type: text}, {name: facility_id, data_type: text},
          {name: provider_id, data_type: text}, {name: operating_provider_id, data_type: text},
          {name: service_line, data_type: text}, {name: patient_class, data_type: text}]

      - name: costs
        description: Cost lines or totals, by encounter, account, or patient and dates.
        config:
          meta:
            is_needed: true
            required: [direct_cost]
            stand_ins: {direct_cost: charge}
            links: [[encounter_id], [account_id], [patient_id, admit_date, discharge_date]]
            synonyms: {admit_date: [admitted_at], discharge_date: [discharged_at]}
        columns: [
          *encounter, *account, *patient, {name: direct_cost, data_type: money},
          {name: variable_cost, data_type: money}, {name: admit_date, data_type: time},
          {name: discharge_date, data_type: time}, {name: service_date, data_type: time},
          {name: line_id, data_type: text}, {name: cost_category, data_type: text},
          {name: item_code, data_type: label}, &description {name: description, data_type: label},
          &quantity {name: quantity, data_type: number}, {name: item_group, data_type: label},
          {name: charge, data_type: money}]

      - name: cost_ratios
        description: Cost-to-charge ratios, for costs that has charges and no direct_cost.
        config: {meta: {required: [ratio]}}
        columns: [
          {name: ratio, data_type: text}, {name: cost_category, data_type: text},
          {name: facility_id, data_type: text}, {name: year, data_type: text}]

      - name: drgs
        description: The DRGs of each encounter or billing account, in any system.
        config: {meta: {is_needed: true, required: [drg_code], links: [[encounter_id], [account_id]]}}
        columns: [
          *encounter, {name: drg_system, data_type: text}, {name: drg_code, data_type: text},
          {name: drg_name, data_type: text}, {name: drg_status, data_type: text}, {name: drg_family, data_type: text},
          *account]

      - name: medications
        description: Medication orders.
        config: &orders {meta: {required: [code], links: [[encounter_id], [patient_id, ordered_at]]}}
        columns: &order_columns [
          *encounter, *patient, &code {name: code, data_type: label}, *description,
          &status {name: status, data_type: label}, &ordered_at {name: ordered_at, data_type: time},
          &ordered_by {name: ordered_by, data_type: id}, *quantity]

      - name: procedures
        description: Procedure orders and coded procedures.
        config: {meta: {required: [code], links: [[encounter_id], [account_id], [patient_id, ordered_at]]}}
        columns: [
          *encounter, *patient, *code, *description, *status, &principal {name: is_principal, data_type: label},
          *ordered_at, *ordered_by, *quantity, *account]

      - name: order_sets
        description: Order sets used.
        config: *orders
        columns: *order_columns

      - name: diagnoses
        description: Diagnoses, with their present-on-admission flags.
        config: {meta: {required: [code], links: [[encounter_id], [account_id], [patient_id, recorded_at]]}}
        columns: [
          *encounter, *patient, *code, *description, {name: present_on_admission, data_type: label}, *principal,
          {name: recorded_at, data_type: time}, *account]

      - name: measurements
        description: Laboratory results and vital signs.
        config: {meta: {required: [code, measured_at], links: [[encounter_id], [patient_id, measured_at]]}}
        columns: [
          *encounter, *patient, *code, *description, {name: unit, data_type: label},
          {name: measured_at, data_type: time}, {name: value, data_type: result}]

      - name: exposure_groups
        description: Codes to count as one exposure.
        columns: [{name: domain, data_type: label}, *code, {name: group_name, data_type: label}]

      - name: price_index
        description: A monthly price index.
        columns: [{name: month, data_type: month}, &value {name: value, data_type: number}]

      - name: verdicts
        description: Reviewers' verdicts on findings.
        config:
          meta:
            required: [finding_id]
            links: [[verdict], [owner], [starts_on], [target], [clear_fields]]
            others: [cases]  # The workbook's other sheet.
        columns: [
          {name: finding_id, data_type: text}, {name: verdict, data_type: text}, {name: note, data_type: text},
          {name: reviewer, data_type: text}, {name: owner, data_type: text}, {name: reviewed_on, data_type: time},
          {name: starts_on, data_type: time}, {name: target, data_type: number}, {name: clear_fields, data_type: text},
          {name: last_reviewed, data_type: time}, {name: answers_so_far, data_type: number}]

      - name: panel
        description: Variables by entity and period.
        config: {meta: {required: [entity_id, period, variable, role, value]}}
        columns: [
          {name: entity_id, data_type: label}, {name: period, data_type: label}, {name: variable, data_type: label},
          {name: role, data_type: label}, *value, {name: panel_id, data_type: text}, {name: group_id, data_type: text}]
