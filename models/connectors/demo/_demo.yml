models:
  - name: connector_demo
    description: A simulated hospital, written as files. It is the default when there is no input_dir.
