groups:
  - name: costvar
    owner: {name: costvar}

models:
  - name: settings
    description: One row with every var, checked and typed. Python models read their settings here.
