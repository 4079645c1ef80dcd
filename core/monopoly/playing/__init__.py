"""Monopoly being played: its referee, the questions put to people, and its judge."""
