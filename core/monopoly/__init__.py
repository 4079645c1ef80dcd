"""Monopoly: the board, its exact chain, and whole games with money."""
