"""Monopoly as a position (`game`), its legal moves (`moves`) and applying one (`apply`).

All that a game looks up is in the `box`. The rulebook's chapters are `turns`, `bank`, `debts`,
`auctions` and `trades`. They may be compiled, so they keep to what `core.engine` allows.
`movement` and `rents` serve the exact chain too.
"""
