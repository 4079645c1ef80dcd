"""The exact figures of all players together, for tokens that affect each other."""
