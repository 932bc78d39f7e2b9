models:
  - name: quality_charges
    description: Whether cost_ratios can turn the charges into costs.
  - name: quality_cohorts
    description: Usable stays that cannot be placed with their patient, provider or DRG, or are too few for the coverage.
  - name: quality_columns
    description: What was found about files, and about the values in their columns.
  - name: quality_costs
    description: >
      Whether costs can be trusted as a whole: not if most match no stay, many name none, or they miss the
      ledger's total.
  - name: quality_events
    description: What was found about orders, diagnoses and measurements.
  - name: quality_ids
    description: Whether each table's ids can be trusted to join.
  - name: quality_input
    description: >
      One row per thing found in the input. It names no patient. Nothing is fitted if any row stops the build.
  - name: quality_limits
    description: Vars that the input cannot meet, limits that it passes, and small tables that contradict themselves.
  - name: quality_repeats
    description: Whether part of costs was exported twice.
  - name: quality_stays
    description: What was found about stays, their costs and their DRGs.
  - name: quality_verdicts
    description: Whether every verdict can be read. It stands apart, so that new verdicts need no new fit.
  - name: quality_panels
    description: >
      Faults in the panel input, and panels that are too small or too large. An entity may be a patient, so none is
      named.
  - name: quality_unmatched_verdicts
    description: One row per verdict that matches no finding.
