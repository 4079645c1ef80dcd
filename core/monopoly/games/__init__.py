"""Whole games with money. The rules are in `game`, `dealings` and `bank`; choices, in `styles`."""
