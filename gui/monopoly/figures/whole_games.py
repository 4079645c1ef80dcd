"""Figures of whole games: how long they last, and one game's fortunes."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from core.arrays import Floats
from core.files.tables import Row
from core.monopoly.advice.house_rules import (
    Effect,
    Lengths,
    game_lengths,
    trading_in_words,
    variants,
)
from core.monopoly.advice.shorten import family_in_words
from core.monopoly.advice.wording import TOO_CLOSE
from core.monopoly.board import MonopolyBoard
from core.monopoly.board.parts import Position
from core.monopoly.simulation.series import Series as GameSeries
from core.monopoly.simulation.series import Terms, play_out
from core.monopoly.simulation.styles.catalogue import STYLES, Readiness
from core.monopoly.simulation.tally import Tally, percentile
from core.monopoly.text.story import GameStory
from core.words import count, duration, one_line, percent, sentence, signed
from gui.kit.theme import SEATS
from gui.model.figure import (
    Bar,
    Bars,
    Headline,
    Key,
    Marker,
    Piece,
    Plot,
    Series,
    Table,
    Unit,
    simulated_from,
    table_of,
)

_MOST_COLUMNS = 60
_FEW = 0.005
_TRADING_COLOURS: dict[Readiness, str] = {
    "readily": SEATS[2],
    "sometimes": SEATS[3],
    "rarely": "rival",
    "never": "muted",
}


def played_by(terms: Terms, tally: Tally, position: Position | None = None) -> str:
    players = len(position.solvent) if position else tally.seats
    who = STYLES[terms.styles[0]].noun if len(set(terms.styles)) == 1 else "player"
    return f"{count(tally.games, 'game')} of {count(players, who)}"


def _family_games(terms: Terms, tally: Tally) -> str:
    games = f"{count(tally.games, 'game')} for {tally.seats}, by {family_in_words(terms)}"
    return "; ".join(filter(None, [games, _unfinished(tally)]))


def _unfinished(tally: Tally) -> str:
    """Nothing, where so few games are unfinished that they change no figure."""
    share = tally.undecided.mean
    return f"{percent(share, 0)} unfinished" if share > _FEW else ""


def length_figures(board: MonopolyBoard, terms: Terms, games: int, timed: bool) -> Iterator[Plot]:
    """The length of games, with a line for each readiness to trade. `timed` is in hours."""

    def lengths_of(tally: Tally) -> Floats:
        return tally.minutes(board.seconds_per_turn) / 60 if timed else tally.rounds

    def median_of(lengths: Floats) -> str:
        median = percentile(lengths, 50) * (60 if timed else 1)
        return _said(median, timed) if median < math.inf else "no end"

    x, y = Unit("Hours", decimals=2) if timed else Unit("Rounds"), Unit("Games", "percent", 1)
    others = {
        how: GameSeries(board, replace(terms, readiness=how))
        for how in _TRADING_COLOURS
        if how != terms.readiness
    }
    for tally in play_out(board, terms, games):
        lengths = lengths_of(tally)
        by_trading = {how: lengths_of(each.tally(tally.games)) for how, each in others.items()}
        by_trading[terms.readiness] = lengths
        middles, shares = _columns(by_trading, terms.readiness, timed)
        own = shares[terms.readiness]
        series = [Series(trading_in_words(terms.readiness), middles, own, style="columns")]
        series += [
            Series(trading_in_words(how), middles, shares[how], _TRADING_COLOURS[how])
            for how in others
        ]
        markers = [
            Marker(mark, f"{name} by {_said(mark * 60 if timed else mark, timed)}", share == 50)
            for share, name in ((50, "Half"), (90, "90%"))
            if (mark := percentile(lengths, share)) < math.inf
        ]
        columns = [(x, middles), (y, own), (Unit("Ended", "percent", 1), own.cumsum())]
        columns += [(Unit(each.name, "percent", 1), each.y) for each in series[1:]]
        readily, rarely = (median_of(by_trading[how]) for how in ("readily", "rarely"))
        yield Plot(
            "How long a game lasts",
            _family_games(terms, tally),
            table_of(*columns, method=simulated_from(tally.games)),
            x,
            y,
            series,
            markers,
            headline=replace(
                _length_headline(board, terms, tally),
                second=f"If they trade readily, {readily}; if rarely, {rarely}",
            ),
        )


def _columns(
    lengths: dict[Readiness, Floats], chosen: Readiness, timed: bool
) -> tuple[Floats, dict[Readiness, Floats]]:
    """The middles of round bins, and the share of all games in each.

    They hold every game of the `chosen` readiness that ends, and nearly all of families that trade.
    """
    ended = {how: each[np.isfinite(each)] for how, each in lengths.items()}
    reach = [percentile(each, 99) for how, each in ended.items() if how != "never" and len(each)]
    longest = max([float(ended[chosen].max(initial=0)), *reach]) or 1.0
    power = 10.0 ** math.floor(math.log10(longest / _MOST_COLUMNS))
    width = next(power * n for n in (1, 2, 5, 10, 20) if power * n * _MOST_COLUMNS >= longest)
    width = width if timed else max(width, 1)
    bins = max(math.floor(longest / width + 0.5) + 1, 2)
    counts = {
        how: np.bincount(np.floor(each / width + 0.5).astype(int), minlength=bins)
        for how, each in ended.items()
    }
    shares: dict[Readiness, Floats] = {
        how: counts[how][:bins] / len(lengths[how]) for how in lengths
    }
    return width * np.arange(bins, dtype=float), shares


def _said(length: float, timed: bool) -> str:
    return duration(length) if timed else count(round(length), "round")


def _length_headline(board: MonopolyBoard, terms: Terms, tally: Tally) -> Headline:
    minutes, left = tally.minutes(board.seconds_per_turn), percent(tally.undecided.mean)
    assumed = f"At {board.seconds_per_turn:g} s a roll."
    if _unfinished(tally):
        assumed += f" The {left} still going after {count(terms.cap, 'round')} count as longest."
    if (median := percentile(minutes, 50)) == math.inf:
        return Headline(f"{percent(tally.undecided.mean, 0)} of games do not end", third=assumed)
    most = percentile(minutes, 90)
    second = f"9 in 10 end within {duration(most)}" if most < math.inf else ""
    return Headline(f"Half of games end within {duration(median)}", second, assumed)


def rule_figures(board: MonopolyBoard, terms: Terms, games: int, timed: bool) -> Iterator[Bars]:
    unit = Unit(f"{'Minutes' if timed else 'Rounds'} added to the median game", "signed")
    columns = [
        Unit("Rule"),
        *(Unit(name, "signed", 1) for name in ("Minutes", "Rounds")),
        *(Unit(name, decimals=1) for name in ("± minutes", "± rounds")),
        Unit("Unfinished", "percent", 1),
    ]
    rules = variants(board, terms)
    for found in game_lengths(board, terms, games):
        known = [
            abs(added) for each in found.effects if math.isfinite(added := _added(each, timed))
        ]
        rows: list[Row] = [
            [
                *(each.rule.name, each.minutes.mean, each.rounds.mean),
                *(each.minutes.margin, each.rounds.margin, each.tally.undecided.mean),
            ]
            for each in found.effects
        ]
        bars = [_rule_bar(each, timed, max(known, default=0) or 1) for each in found.effects]
        bars += [Bar(rule.name, [], "…") for rule in rules[len(bars) :]]
        games_played = [found.usual.games, *(each.tally.games for each in found.effects)]
        yield Bars(
            "What each house rule adds",
            f"{_family_games(terms, found.usual)}. The same dice for each rule; 95% margins",
            Table(columns, rows, method=simulated_from(*games_played)),
            unit,
            bars,
            [Key("Longer", "rival"), Key("Shorter", "accent"), Key(sentence(TOO_CLOSE), "faint")],
            headline=_rule_headline(_length_headline(board, terms, found.usual), found, timed),
        )


def _rule_headline(length: Headline, found: Lengths, timed: bool) -> Headline:
    """The first rule, the pot, is the one that tables argue about."""
    if not found.effects or not math.isfinite(_added(pot := found.effects[0], timed)):
        return length
    added = pot.minutes if timed else pot.rounds
    verdict = f"{_said(abs(added.mean), timed)} {'longer' if added.mean > 0 else 'shorter'}"
    second = f"{pot.rule.name}: {verdict if added.clear else TOO_CLOSE}"
    return replace(length, second=second)


def _added(effect: Effect, timed: bool) -> float:
    return (effect.minutes if timed else effect.rounds).mean


def _rule_bar(effect: Effect, timed: bool, longest: float) -> Bar:
    """A rule under which most games do not end has no median, and a pale bar of full length."""
    added, name, left = effect.minutes if timed else effect.rounds, effect.rule.name, effect.tally
    unfinished = f"{percent(left.undecided.mean, 0)} unfinished"
    if not math.isfinite(added.mean):
        reach = 0 if math.isnan(added.mean) else math.copysign(longest, added.mean)
        return Bar(name, [Piece(reach, "rival", f"{name}: {unfinished}", pale=True)], unfinished)
    note, margin = signed(added.mean, 0), added.margin
    note += f" ± {margin:.0f}" if margin >= 0.5 else ""
    note += f", {unfinished}" if _unfinished(left) else ""
    colour = "faint" if abs(added.mean) <= margin else "rival" if added.mean > 0 else "accent"
    error = (added.mean - margin, added.mean + margin) if margin > 0 else None
    return Bar(name, [Piece(added.mean, colour, f"{name}: {note}")], note, error)


def worth_figure(board: MonopolyBoard, story: GameStory, rolls: int) -> Plot:
    position, worths = story.positions[rolls], np.array(story.worths[: rolls + 1], float)
    x, made = Unit("Rolls"), np.arange(rolls + 1.0)
    names = [one_line(position.name(seat), 24) for seat in range(len(position.players))]
    series = [Series(name, made, worths[:, seat], SEATS[seat]) for seat, name in enumerate(names)]
    return Plot(
        "What each player is worth",
        "Cash, with deeds and buildings at cost, less mortgages",
        table_of((x, made), *((Unit(each.name), each.y) for each in series)),
        x,
        Unit("Worth", currency=board.currency),
        series,
        right=max(rolls, 40),
    )
