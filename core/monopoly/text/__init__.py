"""Rules, events and advice in words."""
