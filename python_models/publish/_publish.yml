models:
  - name: publish
    description: >
      One row: whether this command published. It depends on every mart, so dbt withholds it when a test fails.
      It writes the marts, the report and the workbook to `<output_dir>/latest/`, all at once.
    config:
      access: public
      pre_hook: "{{ costvar.create_publication_plan() }}"
      post_hook: "{{ costvar.stop_on_checks() }}"
    columns:
      - name: is_published
        description: False after a command that built only part of the project.
      - name: run
        description: The folder that was published.
      - name: detail
        description: Why a command that should have published could not. It stops the build.
