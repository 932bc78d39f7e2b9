models:
  - name: connector_files
    description: The input tables as files in input_dir.
