models:
  - name: int_drg_families
    description: "One row per DRG family: its name, and whose choices its stays are."
    data_tests: [unique_key: {arguments: {columns: [family_key]}}]
  - name: int_entity_totals
    description: >
      One row per facility, service or provider, DRG family (or all) and measure (cost or days): what was observed, and
      what peers would have had for the same patients. One ruinous stay counts for at most five times what was expected.
    data_tests: [unique_key: {arguments: {columns: [level, entity_id, is_all_families, drg_family, measure]}}]
  - name: int_family_exposures
    description: "One row per DRG family and code seen in it: how common it is, and what part its item plays there."
    data_tests: [unique_key: {arguments: {columns: [drg_family, code_id]}}]
  - name: int_items
    description: >
      One row per code that can be an exposure, with the item that it is. Codes with one name are one item, such as an
      order and its cost line, or a drug before and after it was renumbered. So is a cost line with an order's own
      code.
    data_tests: [unique_key: {arguments: {columns: [code_id]}}]
  - name: int_peer_totals
    description: >
      One row per facility, service, provider, measure and cost category: what was observed, and what peers would have
      had.
  - name: int_sampled_category_costs
    description: >
      One row per sampled stay and cost category, at the latest prices, with the part of it that names no item.
  - name: int_sampled_items
    description: >
      One row per sampled stay and item that it had: when it was first ordered and by whom, how many, and at what
      cost.
    data_tests: [unique_key: {arguments: {columns: [stay_id, item_id]}}]
  - name: int_sampled_stays
    description: >
      One row per stay that estimates rest on, at the latest prices. Past 200,000 stays they are a sample, of which
      half is shared equally between families, so that the small ones keep all their stays.
    data_tests: [unique_key: {arguments: {columns: [stay_id]}}]
  - name: int_stay_outcomes
    description: One row per stay with a DRG in the primary system, so that no money is counted in two systems.
    data_tests: [unique_key: {arguments: {columns: [stay_id]}}]
