"""Exact figures."""
