models:
  - name: run_settings
    description: >
      How was this run made? One row with every var, as it was applied, and the software's versions.
    data_tests:
      - unique_key: {arguments: {columns: [format_version]}}
    columns:
      - name: input_dir
        data_type: string
        description: The folder of input files. Null for the demo hospital.
      - name: connector
        data_type: string
        description: "`files`, `warehouse`, `sparcs` or `mimic`."
      - name: input_schema
        data_type: string
        description: The schema of the input tables, under the warehouse connector.
      - name: input_database
        data_type: string
        description: The database of the input tables, if not the target's.
      - name: table_names
        data_type: string
        description: The hospital's names for input tables, as JSON.
      - name: column_names
        data_type: string
        description: The hospital's names for input columns, as JSON.
      - name: input_terms
        data_type: string
        description: The hospital's words for statuses and classes, as JSON.
      - name: default_drg_system
        data_type: string
        description: The system given to DRGs that named none.
      - name: date_order
        data_type: string
        description: "`mdy` or `dmy`, for dates that do not show their order."
      - name: decimal_mark
        data_type: string
        description: "`point` or `comma`, for numbers that do not show their mark."
      - name: time_zone
        data_type: string
        description: The zone to which times with an offset were moved.
      - name: max_excluded_share
        data_type: double
        description: The share of unusable input past which a build stops.
      - name: ledger_total
        data_type: double
        description: Finance's own sum of direct cost, which the input had to match.
      - name: method
        data_type: string
        description: How intervals were made, `crossfit` or `paper`.
      - name: coverage
        data_type: double
        description: The share of stays that an interval is meant to hold.
      - name: window_hours
        data_type: double
        description: Hours after admission through which features were taken.
      - name: period_start
        data_type: date
        description: The first discharge date analysed, if limited.
      - name: period_end
        data_type: date
        description: The last discharge date analysed, if limited.
      - name: top_features
        data_type: int
        description: Features kept for each DRG.
      - name: min_drg_stays
        data_type: int
        description: The smallest DRG with its own calibration and comparisons.
      - name: panel_method
        data_type: string
        description: How panels were searched, `scan` or `gamet`.
      - name: max_lag
        data_type: int
        description: The longest lag searched, in periods.
      - name: output_dir
        data_type: string
        description: Where the run was published.
      - name: provider_names
        data_type: boolean
        description: Whether the report shows providers' own ids.
      - name: seed
        data_type: int
        description: The seed of every random choice.
      - name: primary_drg_system
        data_type: string
        description: The DRG system in which money is totalled.
      - name: format_version
        data_type: int
        description: The version of the published tables' layout.
      - name: costvar_version
        data_type: string
        description: The version of costvar.
      - name: versions
        data_type: string
        description: The versions of Python and of the libraries that affect results.
      - name: is_simulated
        data_type: boolean
        description: "{{ doc('is_simulated') }}"
      - name: cost_basis
        data_type: string
        description: "{{ doc('cost_basis') }}"
