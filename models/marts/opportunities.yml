version: 2

models:
  - name: opportunities
    description: >
      One row per DRG family, exposure and lever. Which exposures are choices that drive cost, what they cost, and who could
      change them. Money is at the latest prices if there is a price index.
    data_tests:
      - unique_key: {arguments: {columns: [finding_id]}}
    columns:
      - name: finding_id
        data_type: string
        description: '{{ doc("finding_id") }}'
      - name: practice_id
        data_type: string
        description: '{{ doc("practice_id") }}'
      - name: lever
        data_type: string
        description: '{{ doc("lever") }}'
      - name: drg_system
        data_type: string
        description: '{{ doc("drg_system") }}'
      - name: drg_family
        data_type: string
        description: '{{ doc("drg_family") }}'
      - name: family_name
        data_type: string
        description: '{{ doc("family_name") }}'
      - name: domain
        data_type: string
        description: '{{ doc("domain") }}'
      - name: exposure_code
        data_type: string
        description: '{{ doc("exposure_code") }}'
      - name: exposure_name
        data_type: string
        description: '{{ doc("exposure_name") }}'
      - name: kind
        data_type: string
        description: >
          One of `practice`, `uniform`, `long_stay`, `complication`, `case_mix`, `none` and `undetermined`. Only a
          practice can be a saving.
      - name: reason
        data_type: string
        description: Why the row has its kind, as a key of the seed `finding_reasons`.
      - name: evidence
        data_type: string
        description: The evidence in one sentence. It holds no provider id and no count.
      - name: missing_evidence
        data_type: string
        description: What an `undetermined` row lacks.
      - name: comparator
        data_type: string
        description: The stays that exposed stays are compared with.
      - name: bundled_with
        data_type: string
        description: >
          The finding that this code is another name for, travels with or stands in for, and where its cost is counted.
      - name: attributed_to
        data_type: string
        description: >
          Whose choice it is, one of `operating provider`, `attending provider`, `ordering provider` and `facility`.
          `practice_use` names them.
      - name: top_entity_id
        data_type: string
        description: The provider or facility with the most money at stake in the practice. Mask it before sharing.
      - name: peer_group
        data_type: string
        description: Whose use is compared.
      - name: peers
        data_type: bigint
        description: How many providers or facilities the peer group has.
      - name: stays
        data_type: bigint
        description: The family's stays, less those for which this domain's feed was missing.
      - name: exposed_stays
        data_type: bigint
        description: Those of them that had the item, under any of its codes.
      - name: excess_cost_per_stay
        data_type: double
        description: What an exposed stay costs beyond its comparator. Negative if it saves. Null if untested.
      - name: excess_cost_low
        data_type: double
        description: Lower end of the 95% interval of the excess cost.
      - name: excess_cost_high
        data_type: double
        description: Upper end of that interval.
      - name: p_value
        data_type: double
        description: Of the hypothesis that the exposure does not change cost.
      - name: q_value
        data_type: double
        description: The false-discovery rate at which that hypothesis is rejected, across the whole input.
      - name: variation_p_value
        data_type: double
        description: Of the hypothesis that providers and facilities use it alike for like patients.
      - name: median_order_hours
        data_type: double
        description: Median hours from admission to the first order. Null if orders are untimed.
      - name: severity_gap
        data_type: double
        description: How much higher exposed stays' expected cost was on admission, as a share.
      - name: complication_gap
        data_type: double
        description: How much more exposed stays' complications add to their cost, as a share.
      - name: case_mix_share
        data_type: double
        description: The share of the differences in providers' use that their patients account for.
      - name: cost_through_days
        data_type: double
        description: The part of the excess cost that comes from a longer or shorter stay.
      - name: cost_through_complications
        data_type: double
        description: The part of the excess cost that comes from complications after an early order.
      - name: own_cost
        data_type: double
        description: >
          The item's own cost lines per stay, with supplies that come with it and less those that it replaces. Null if
          no line matches.
      - name: following_cost
        data_type: double
        description: The excess cost less `own_cost`.
      - name: variable_cost
        data_type: double
        description: The part of the excess cost that is variable. Null without `variable_cost` in the input.
      - name: fixed_cost
        data_type: double
        description: The rest of the excess cost.
      - name: cost_by_category
        data_type: string
        description: >
          The excess cost by cost category, as a JSON object whose values add up to it. Null without categories.
      - name: days_difference
        data_type: double
        description: Exposed less like unexposed stays, in length of stay, in days. Null with too few events to tell.
      - name: days_low
        data_type: double
        description: Lower end of that difference's 95% interval.
      - name: days_high
        data_type: double
        description: Upper end of that interval.
      - name: days_finding
        data_type: string
        description: >
          For exposed stays, `higher`, `lower`, `no clear difference` or `too few events to tell`. For a quantity, or an
          item given by the day, stays of equal length are compared: `held equal`. So is every outcome of a price.
      - name: death_difference
        data_type: double
        description: Exposed less like unexposed stays, in the share who died. Null with too few events to tell.
      - name: death_low
        data_type: double
        description: Lower end of that difference's interval (98.75%, so that the four outcomes hold together at 95%).
      - name: death_high
        data_type: double
        description: Upper end of that interval.
      - name: death_finding
        data_type: string
        description: For exposed stays, `higher`, `lower`, `no clear difference` or `too few events to tell`.
      - name: complication_difference
        data_type: double
        description: >
          Exposed less like unexposed stays, in the share with a diagnosis not present on admission. Null with too few
          events to tell.
      - name: complication_low
        data_type: double
        description: Lower end of that difference's interval (98.75%, so that the four outcomes hold together at 95%).
      - name: complication_high
        data_type: double
        description: Upper end of that interval.
      - name: complication_finding
        data_type: string
        description: For exposed stays, `higher`, `lower`, `no clear difference` or `too few events to tell`.
      - name: facility_discharge_difference
        data_type: double
        description: >
          Exposed less like unexposed stays, in the share discharged to a facility. Null with too few events to tell.
      - name: facility_discharge_low
        data_type: double
        description: Lower end of that difference's interval (98.75%, so that the four outcomes hold together at 95%).
      - name: facility_discharge_high
        data_type: double
        description: Upper end of that interval.
      - name: facility_discharge_finding
        data_type: string
        description: For exposed stays, `higher`, `lower`, `no clear difference` or `too few events to tell`.
      - name: readmission_difference
        data_type: double
        description: >
          Exposed less like unexposed stays, in the share with an unplanned readmission within 30 days. Null with too
          few events to tell.
      - name: readmission_low
        data_type: double
        description: Lower end of that difference's interval (98.75%, so that the four outcomes hold together at 95%).
      - name: readmission_high
        data_type: double
        description: Upper end of that interval.
      - name: readmission_finding
        data_type: string
        description: For exposed stays, `higher`, `lower`, `no clear difference` or `too few events to tell`.
      - name: cheaper_is_worse
        data_type: boolean
        description: >
          True if the cheaper side has clearly more deaths, complications, discharges to a facility or readmissions.
          Then there is no saving.
      - name: peer_rate
        data_type: double
        description: '{{ doc("peer_rate") }}'
      - name: peer_rate_name
        data_type: string
        description: The rate that high users are taken to match.
      - name: movable_stays
        data_type: double
        description: >
          Stays in the latest twelve complete months whose care would have changed at the peer rate, after shrinkage.
      - name: money_before_review
        data_type: double
        description: What `money_at_stake` is unless the finding is rejected.
      - name: money_at_stake
        data_type: double
        description: >
          What the latest twelve complete months would have saved at the peer rate. It sums to the headline, and is 0
          where there is no saving or the finding is rejected.
      - name: money_low
        data_type: double
        description: Lower end of the 95% interval of the money at stake.
      - name: money_high
        data_type: double
        description: Upper end of that interval.
      - name: variable_money
        data_type: double
        description: '{{ doc("variable_money") }}'
      - name: money_error
        data_type: double
        description: This row's part of its practice's standard error. It adds up within a practice.
      - name: shared_error
        data_type: double
        description: Its part of the error in the price of a day or a complication, which adds up over all practices.
      - name: verdict
        data_type: string
        description: '{{ doc("verdict") }}'
      - name: note
        data_type: string
        description: The reviewer's note.
      - name: reviewer
        data_type: string
        description: Who gave the verdict.
      - name: reviewed_on
        data_type: date
        description: The date of the latest answer that has one.
      - name: owner
        data_type: string
        description: Who is to make the change.
      - name: starts_on
        data_type: date
        description: '{{ doc("starts_on") }}'
      - name: target
        data_type: double
        description: '{{ doc("saving_target") }}'
      - name: last_reviewed
        data_type: date
        description: '{{ doc("last_reviewed") }}'
      - name: answers_so_far
        data_type: int
        description: '{{ doc("answers_so_far") }}'
      - name: is_answered
        data_type: boolean
        description: Whether reviewers gave an answer on this very id, and not only on its practice.
      - name: rank
        data_type: int
        description: >
          From 1. Practices come first, by `money_low`, and then the other kinds by the cost that their evidence
          supports.
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
      - name: cost_basis
        data_type: string
        description: '{{ doc("cost_basis") }}'
