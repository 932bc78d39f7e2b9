models:
  - name: calibration_splines
    description: One row per large DRG and point of its calibration curve.
  - name: crossfit_scores
    description: Each stay's interval and SHAP values, from the models that never saw that patient.
    config: {enabled: "{{ (var('method') != 'paper') | as_bool }}"}
  - name: expected_scores
    description: "One row per stay: its expected cost and days."
  - name: paper_scores
    description: Each stay's interval and SHAP values, from its own DRG's model.
    config: {enabled: "{{ (var('method') == 'paper') | as_bool }}"}
  - name: fisher_tests
    description: One row per distinct 2x2 table, with its exact test.
  - name: panel_findings
    description: One row per panel and finding, with its test and its path.
  - name: entity_ratios
    description: One row per facility, service or provider, DRG family and measure, with its shrunk ratio.
  - name: item_findings
    description: One row per DRG family and tested item, with its cost and money; then one per owner there.
  - name: initiative_figures
    description: >
      One row per initiative, with the record that publishing stores; then one for each of its months, before and
      after, and for each facility, service and provider. It stops the build if a stored baseline cannot be read.
    config: {post_hook: "{{ costvar.stop_on_checks() }}"}
