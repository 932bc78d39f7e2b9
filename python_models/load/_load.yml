models:
  - name: input_columns
    description: Where each column of every input table but verdicts is, and what is wrong with the files.
    config: {post_hook: "{{ costvar.stop_on_checks() }}"}
  - name: verdict_columns
    description: Where each column of the verdicts is, and what is wrong with the files.
    config: {post_hook: "{{ costvar.stop_on_checks() }}"}
  - name: versions
    description: "One row: the versions of the software that made this run."
