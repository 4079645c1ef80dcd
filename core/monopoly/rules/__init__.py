"""Positions, the legal moves in them, and applying one."""
