"""The four tabs of Monopoly, and their pages."""
