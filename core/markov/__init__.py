"""Markov-chain mathematics that knows no game."""
