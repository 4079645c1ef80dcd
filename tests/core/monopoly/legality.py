"""Whether a move is among those that the rules list."""

from core.monopoly.rules.moves import THROW, THROW_DOUBLE, legal_moves


def is_legal(box, game, move):
    """Whether the dice can show a throw, and whether an offer is sound, are checked apart."""
    return any(
        move.kind == legal.kind
        and (move.number == legal.number or move.kind in (THROW, THROW_DOUBLE))
        and 0 <= move.amount <= legal.amount
        for legal in legal_moves(box, game)
    )
