models:
  - name: int_drg_families
    description: "One row per DRG family: its name, and whose choices its stays are."
    data_tests: [unique_key: {arguments: {columns: [family_key]}}]
  - name: int_entity_ratios
    description: >
      One row per facility, service or provider, DRG family and measure (cost or days): observed over expected,
      against peers, shrunk by the share of such differences that is chance.
    data_tests: [unique_key: {arguments: {columns: [level, entity_id, drg_family, measure]}}]
  - name: int_family_exposures
    description: "One row per DRG family and exposure seen in it: how common it is, and what part it plays."
    data_tests: [unique_key: {arguments: {columns: [drg_family, code_id]}}]
  - name: int_sampled_category_costs
    description: One row per sampled stay and cost category, at the latest prices. Empty if no line has a category.
    data_tests: [unique_key: {arguments: {columns: [stay_id, cost_category]}}]
  - name: int_sampled_orders
    description: One row per sampled stay and tested exposure that it had.
    data_tests: [unique_key: {arguments: {columns: [stay_id, code_id]}}]
  - name: int_sampled_stays
    description: One row per stay that estimates rest on, at the latest prices. A family gives at most 20,000.
    data_tests: [unique_key: {arguments: {columns: [stay_id]}}]
  - name: int_stay_outcomes
    description: One row per stay with a DRG in the primary system, so that no money is counted in two systems.
    data_tests: [unique_key: {arguments: {columns: [stay_id]}}]
