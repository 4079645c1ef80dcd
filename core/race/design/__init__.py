"""Placing ladders and chutes so that a game has a wanted length."""

from .brief import Brief, Design, Effort
from .search import design

__all__ = ["Brief", "Design", "Effort", "design"]
