unit_tests:
  - name: outliers_are_counted_against_all_other_stays
    description: >
      Stay 2 is a low outlier, so on the high side it is one of the others. Stay 4 died, so the low side leaves
      it out. Stay 5 fell in a gap of the medication feed. Stay 6 is in a small DRG. Supplies are not compared.
    model: int_contingency_counts
    given:
      - input: ref('int_stay_intervals')
        format: csv
        rows: |
          stay_id,cohort_id,is_large,is_cut_short,outlier
          1,1,true,false,high
          2,1,true,false,low
          3,1,true,false,none
          4,1,true,true,low
          5,1,true,false,high
          6,2,false,false,high
      - input: ref('int_codes')
        format: csv
        rows: |
          code_id,domain
          1,medication
          2,diagnosis
          3,supply
      - input: ref('int_stay_codes')
        format: csv
        rows: |
          stay_id,code_id,domain,is_exposure
          1,1,medication,true
          3,1,medication,false
          6,1,medication,true
          2,2,diagnosis,true
          4,2,diagnosis,true
          1,3,supply,true
      - input: ref('int_missing_feeds')
        rows:
          - {stay_id: 5, domain: medication}
    expect:
      format: csv
      rows: |
        cohort_id,side,code_id,outliers_exposed,outliers_unexposed,others_exposed,others_unexposed
        1,high,1,1,0,0,3
        1,low,1,0,1,1,1
        1,high,2,0,2,2,1
        1,low,2,1,0,0,3
