"""What to change, or to do."""
