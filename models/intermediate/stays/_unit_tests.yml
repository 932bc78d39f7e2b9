unit_tests:
  - name: a_bill_finds_its_one_stay
    description: By encounter, by account, or by patient and dates. A bill that fits two stays goes to neither.
    model: int_bills
    given:
      - input: ref('stg_costs')
        format: csv
        rows: |
          bill,encounter_id,account_id,patient_id,admit_date,discharge_date,line_kind,row_count,direct_cost
          emergency,ED,,,,,cost,1,30
          account,,A1,,,,cost,2,900
          account,,A1,,,,repeat,1,400
          interim,,,P1,2021-03-02,2021-03-03,cost,1,50
          readmitted,,,P1,2021-03-04,2021-03-08,cost,1,22
          shared_day,,,P1,2021-03-04,2021-03-04,cost,1,5
          too_long,,,P1,2021-03-01,2021-03-08,cost,1,7
          total,,,,,,total,1,1414
      - input: ref('int_encounters_by_stay')
        format: csv
        rows: |
          encounter_id,account_id,stay_key
          ED,A1,E1
          E1,A1,E1
          E2,,E2
      - input: ref('int_stay_dates')
        format: csv
        rows: |
          stay_key,patient_id,is_inpatient,arrived_at,admitted_at,discharged_at
          E1,P1,true,2021-03-01 02:00:00,2021-03-01 08:00:00,2021-03-04 09:00:00
          E2,P1,true,2021-03-04 20:00:00,2021-03-04 20:00:00,2021-03-08 09:00:00
    expect:
      format: csv
      rows: |
        bill,stay_key,reason,direct_cost
        emergency,E1,,30
        account,E1,,900
        interim,E1,,50
        readmitted,E2,,22
        shared_day,,cost_matches_two_stays,5
        too_long,,cost_matches_no_stay,7

  - name: a_stay_needs_a_positive_cost_and_a_drg_in_one_system
    model: int_stays_with_cost_and_drg
    given:
      - input: ref('int_stay_dates')
        rows: [{stay_key: both}, {stay_key: one}, {stay_key: credited}, {stay_key: uncosted}, {stay_key: uncoded}]
      - input: ref('int_bills')
        format: csv
        rows: |
          stay_key,direct_cost
          both,100
          both,-25
          one,10
          credited,40
          credited,-40
          uncoded,60
      - input: ref('int_estimated_costs')
        rows: []
      - input: ref('int_cut_stays')
        rows: []
      - input: ref('int_final_drgs')
        format: csv
        rows: |
          stay_key,drg_system,reason
          both,MS-DRG,
          both,APR-DRG,
          one,MS-DRG,
          one,APR-DRG,ungroupable_drg
          credited,MS-DRG,
          uncosted,MS-DRG,
    expect:
      format: csv
      rows: |
        stay_key,direct_cost,reason
        both,75,
        one,10,
        credited,0,zero_cost
        uncosted,,missing_cost
        uncoded,60,missing_drg

  - name: the_window_runs_from_arrival_through_hour_48
    description: The last order is at 47:59 by the admission's clock, though its own, in UTC, says 52:59.
    model: int_event_tallies
    overrides:
      vars: {window_hours: 48}
    given:
      - input: ref('int_usable_stays')
        format: csv
        rows: |
          stay_id,encounter_id,arrived_at,admitted_at,discharged_at,utc_offset
          1,E1,2021-03-01 04:00:00,2021-03-01 10:00:00,2021-03-06 12:00:00,-300
      - input: ref('int_encounters_by_stay')
        rows: [{encounter_id: E1, stay_key: E1}]
      - input: ref('stg_events')
        format: csv
        rows: |
          domain,encounter_id,code_id,occurred_at,utc_offset
          medication,E1,1,2021-03-01 03:59:00,
          medication,E1,2,2021-03-01 04:00:00,
          medication,E1,3,2021-03-03 10:00:00,
          medication,E1,4,2021-03-03 10:01:00,
          medication,E1,5,2021-03-06 12:01:00,
          medication,E1,6,,
          medication,E1,7,2021-03-03 14:59:00,0
    expect:
      format: csv
      rows: |
        code_id,left_out,early_events
        ,before_arrival,0
        2,,1
        3,,1
        4,,0
        ,after_discharge,0
        6,,0
        7,,1
