"""The four tabs of a race, and their pages."""
