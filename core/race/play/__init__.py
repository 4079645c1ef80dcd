"""Played games: the styles of player, many games, and one that is recorded."""
