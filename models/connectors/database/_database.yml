models:
  - name: connector_database
    description: The input tables in input_schema of the database whose address is in $COSTVAR_SOURCE.
