"""Showing any board, and games played on it. Nothing here knows which game it is."""
