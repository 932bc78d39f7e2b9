"""Which choices drive cost, and whose they are. docs/method.md gives the model.

`findings.find` reads a hospital's stays and items. `variation.ratios` compares whole-stay costs.
"""
