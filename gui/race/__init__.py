"""Race games in the window."""
