name: costvar
version: "0.2.0"
profile: costvar
require-dbt-version: [">=1.11.0", "<1.12.0"]

model-paths: [models, python_models]
# Inside a host project, our overview page must not replace the host's own.
docs-paths: [models, "{{ 'docs/site' if target.profile_name == 'costvar' else 'docs/none' }}"]
clean-targets: [target]

flags:
  send_anonymous_usage_stats: false

# Change a setting with: dbt build --vars '{input_dir: /data/extract, coverage: 0.8}'
vars:
  input_dir: null           # Folder of input files. None: the simulated demo hospital.
  connector: files          # A folder of models/connectors/: files, warehouse, database, tuva, omop, sparcs, mimic or demo
  input_schema: null        # The schema that holds the input tables, in the warehouse or in $COSTVAR_SOURCE
  input_database: null      # In the warehouse, its database, if that is not the target's
  table_names: null         # Your names for tables: {costs: finance_export}
  column_names: null        # and for columns: {encounter_id: PAT_ENC_CSN_ID, costs: {direct_cost: AMT}}
  input_terms: null         # Your words for statuses and classes: {status: {"9": cancelled}}
  default_drg_system: null  # The system of any DRG that names none, such as MS-DRG
  date_order: null          # mdy or dmy, for a column whose dates do not show which
  decimal_mark: null        # point or comma, for a column whose numbers do not show which
  time_zone: null           # The hospital's, such as America/New_York, if only some times have a zone
  max_excluded_share: 0.5   # Stop when more than this share of stays, costs or events is unusable
  ledger_total: null        # Finance's own sum of the extract's direct_cost, or else charge. The build stops if it differs.
  method: crossfit          # crossfit or paper
  coverage: 0.5             # Share of stays inside the interval
  window_hours: 48          # Features come from arrival through admission plus this
  period_start: null        # First discharge date to analyse
  period_end: null          # Last discharge date to analyse
  top_features: 200         # Features kept for each DRG
  min_drg_stays: null       # Smallest DRG with its own calibration and comparisons: 50, or 400 under paper
  primary_drg_system: null  # Where money is totalled. None: APR-DRG, unless another covers far more stays.
  panel_method: scan        # scan or gamet
  max_lag: 3                # Longest lag searched in a panel, in periods
  output_dir: output        # Published runs
  provider_names: false     # Show providers' own ids in the report and the services' pages, not aliases
  seed: 2025

models:
  costvar:
    +materialized: table
    +schema: costvar_work
    +group: costvar
    +access: private
    connectors:
      +materialized: view
    quality:
      +materialized: view
    marts:
      +schema: marts
      +access: public
      +contract: {enforced: true}

# Each node costs every build time, so the keys of private models are tested only with --vars '{unit_tests: true}'.
data_tests:
  costvar:
    +group: costvar
    staging: &for_developers
      +enabled: "{{ var('unit_tests', false) | as_bool }}"
    intermediate: *for_developers

seeds:
  costvar:
    +full_refresh: true  # A warehouse from an earlier release may hold a seed with other columns.
    +schema: costvar_work

unit_tests:
  costvar: *for_developers
