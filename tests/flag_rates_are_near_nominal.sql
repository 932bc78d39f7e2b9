-- Warns of any DRG whose share of outliers is further from nominal than chance allows.
{{ config(severity='warn') }}
{{ flag_rates_beyond(chance=0.05, factor=1, drgs='true') }}
