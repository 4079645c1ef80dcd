"""The whole table, for tokens that affect each other: solved exactly, or simulated if too large."""
