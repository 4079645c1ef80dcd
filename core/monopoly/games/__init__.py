"""Whole games with money, played one at a time, and trades judged by them."""

from .flows import RentFlow, rent_flows
from .judgement import Judgement, judge_trade
from .policy import POLICY
from .series import Terms, compare_rules, duel
from .tally import Tally
from .trade import Trade, traded

__all__ = [
    "POLICY",
    "Judgement",
    "RentFlow",
    "Tally",
    "Terms",
    "Trade",
    "compare_rules",
    "duel",
    "judge_trade",
    "rent_flows",
    "traded",
]
