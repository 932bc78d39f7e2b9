-- A DRG with its own calibration that flags under half or over twice its share has broken intervals.
{{ flag_rates_beyond(chance=1e-6, factor=2, drgs="drgs.status like 'own%'") }}
