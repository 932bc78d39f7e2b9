models:
  - name: int_panel_axes
    description: >
      One row per panel and entity, variable or period as it is spelled, from one scan of what may be 60 million rows.
    data_tests: [unique_key: {name: int_panel_axes_key, arguments: {columns: [panel_id, axis, "coalesce(label, '')"]}}]
  - name: int_panel_cells
    description: "One row per cell, as four numbers: this is all that crosses into Python."
  - name: int_panel_entities
    description: >
      One row per panel and entity that is searched, numbered from 0. An entity with no group is a group of its own.
    data_tests: [unique_key: {arguments: {columns: [panel_number, entity_number]}}]
  - name: int_panel_exposures
    description: >
      One row per hospital panel and exposure that it uses: those whose use differs most between its entities, within
      DRG families. The choice never looks at an outcome, so it cannot favour a false finding.
    data_tests: [unique_key: {arguments: {columns: [panel_id, variable]}}]
  - name: int_panel_feature_cells
    description: One row per hospital panel, entity, period and exposure.
    data_tests: [unique_key: {arguments: {columns: [panel_id, entity_id, period, variable]}}]
  - name: int_panel_members
    description: >
      One row per stay in the hospital's own panels, for its provider and again for its facility. The limits are in
      panel_limits().
    data_tests: [unique_key: {arguments: {columns: [panel_id, stay_id]}}]
  - name: int_panel_outcome_cells
    description: One row per hospital panel, entity, period and outcome. The outcomes are in panel_outcomes().
    data_tests: [unique_key: {arguments: {columns: [panel_id, entity_id, period, variable]}}]
  - name: int_panel_periods
    description: One row per panel and period label, placed on a scale of whole periods, so that a gap keeps its length.
    data_tests: [unique_key: {arguments: {columns: [panel_number, period]}}]
  - name: int_panel_values
    description: One row per cell that has a value, in the panel input and in the hospital's own panels.
  - name: int_panel_variables
    description: One row per panel and variable, numbered from 0 with the features first.
    data_tests: [unique_key: {arguments: {columns: [panel_number, variable]}}]
  - name: int_panels
    description: One row per panel, with its size.
    data_tests: [unique_key: {arguments: {columns: [panel_id]}}]
