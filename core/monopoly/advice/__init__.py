"""What to do in a position, and what house rules change, found by playing it out both ways."""
