models:
  - name: connector_warehouse
    description: The input tables in the warehouse's input_schema, read where they are.
