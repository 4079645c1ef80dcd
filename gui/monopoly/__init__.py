"""Monopoly in the window."""
