costvar:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('COSTVAR_DATABASE', 'costvar.duckdb') }}"
      # One model at a time: each uses every core itself, and two large ones would share the memory below.
      threads: 1
      config_options:
        # DuckDB spills to disk past this, which leaves room for the Python models.
        memory_limit: "{{ env_var('COSTVAR_MEMORY', '4G') }}"
        preserve_insertion_order: false
        autoinstall_known_extensions: false
      plugins:
        - module: costvar.dbt_plugin
          config: {private: true}
    spark:
      type: costvarspark
      method: session
      host: unused
      schema: costvar_work
      threads: 4
      # Anything else, such as a cluster's metastore, goes in Spark's own spark-defaults.conf.
      server_side_parameters:
        spark.master: "{{ env_var('COSTVAR_SPARK_MASTER', 'local[*]') }}"
        spark.sql.sources.default: parquet
        spark.sql.session.timeZone: UTC
        spark.hadoop.fs.permissions.umask-mode: "027"
