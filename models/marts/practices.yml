models:
  - name: practices
    description: >
      Where is the money? One row per practice: a choice that differs between peers for like patients, across all its
      DRG families and codes. `opportunities` has its part in each family.
    data_tests:
      - unique_key: {arguments: {columns: [practice_id]}}
    columns:
      - name: practice_id
        data_type: string
        description: '{{ doc("practice_id") }}'
      - name: lever
        data_type: string
        description: '{{ doc("lever") }}'
      - name: domain
        data_type: string
        description: '{{ doc("domain") }}'
      - name: exposure_code
        data_type: string
        description: The item's code, or its `item_group`. For substitutes that the data showed, the dearest one's code.
      - name: exposure_name
        data_type: string
        description: Its name.
      - name: main_finding_id
        data_type: string
        description: Its row of `opportunities` with the most money, which has its cost per stay and its outcomes.
      - name: families
        data_type: bigint
        description: The DRG families that it spans.
      - name: family_name
        data_type: string
        description: The family's name, or how many there are.
      - name: attributed_to
        data_type: string
        description: Whose choice it is, as in `opportunities`. `practice_use` names them.
      - name: evidence
        data_type: string
        description: The evidence in its main family, in one sentence.
      - name: stays
        data_type: bigint
        description: The stays of its families.
      - name: exposed_stays
        data_type: bigint
        description: Those of them that had it.
      - name: cheaper_is_worse
        data_type: boolean
        description: True if the cheaper side has clearly worse outcomes, so that there is no saving.
      - name: money_before_review
        data_type: double
        description: What `money_at_stake` is unless some of it is rejected.
      - name: money_at_stake
        data_type: double
        description: What the latest twelve complete months would have saved had the costlier users matched their peers' average.
      - name: money_low
        data_type: double
        description: Lower end of its 95% interval.
      - name: money_high
        data_type: double
        description: Upper end of that interval.
      - name: variable_money
        data_type: double
        description: '{{ doc("variable_money") }}'
      - name: verdict
        data_type: string
        description: The verdict that all its parts share, else the latest that was given on `practice_id`.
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
      - name: rank
        data_type: int
        description: From 1, by `money_low`. Rejected practices come last.
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
      - name: cost_basis
        data_type: string
        description: '{{ doc("cost_basis") }}'
