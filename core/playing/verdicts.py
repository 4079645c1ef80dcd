"""A review and a hint in words."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..markov.estimate import Estimate
from ..words import count, number, percent, signed
from .game import PlayedGame
from .review import Review, ReviewedRoll, Slip, Weighed, is_sure

# Points lost. Backgammon's 2, 4 and 8 are too coarse: in Ur, 0.2 a move loses seven games in ten.
_GRADES = ((0.04, "a blunder"), (0.02, "a mistake"), (0.005, "doubtful"), (0, "a small slip"))
_LEAST_SHOWN = 0.0005
_MOST_SLIPS, _MOST_ROLLS = 8, 5


@dataclass(frozen=True)
class Highlight:
    """A moment that mattered, to be gone back to at `step`. Number `roll` counts from 1."""

    step: int
    roll: int
    seat: int
    points: float
    words: str
    slip: Slip | None = None


def points(figure: Estimate, sign: int = 1) -> str:
    """A change of chance in percentage points, with its margin if it has one."""
    margin = f" ± {number(100 * figure.margin)}" if figure.se else ""
    return signed(100 * sign * figure.mean) + margin


def method_words(review: Review) -> str:
    if not review.games:
        return "Exact, in points of the chance of winning."
    return (
        f"In points of the chance of winning, from {count(review.games, 'game')} a position. "
        "A move within its margin is not counted."
    )


def has_decisions(review: Review) -> bool:
    return any(step.asking == "decision" for step in review.game.steps[:-1])


def seat_words(review: Review, seat: int) -> str:
    """Estimates of single rolls are too rough to add up, so then all dice are taken together."""
    own, every = review.luck(seat), review.all_luck(seat)
    parts = [f"luck {points(every)}"]
    if not review.games:
        others = Estimate(every.mean - own.mean, 0)
        parts = [f"own luck {points(own)}", f"others' luck {points(others)}"]
    if has_decisions(review):
        loss = review.loss(seat)
        parts.append(f"play {points(loss, -1)}" if loss.mean else "no slip found")
    return f"{review.game.referee.names[seat]}: {', '.join(parts)}"


def verdict(review: Review) -> str:
    """Who had the luck, and who played best."""
    names = review.game.referee.names
    seats = range(len(names))
    if len(names) == 1:
        return "A player alone has nobody to lose to"
    if not review.rolls:
        return "Nothing has been rolled yet"
    luck = [review.all_luck(seat) if review.games else review.luck(seat) for seat in seats]
    luckiest = max(seats, key=lambda seat: luck[seat].mean)
    words = f"{names[luckiest]} had the most luck" if luck[luckiest].clear else "Luck was even"
    worst = max(seats, key=lambda seat: review.loss(seat).mean)
    if review.loss(worst).mean >= _LEAST_SHOWN:
        words += f"; {names[worst]} lost most by play"
    return words


def highlights(review: Review) -> list[Highlight]:
    """The worst decisions, those of people first, and then the rolls that changed most."""
    numbered = list(enumerate(review.rolls, 1))
    slips = [(n, slip) for n, roll in numbered for slip in roll.slips]
    slips = [(n, slip) for n, slip in slips if slip.loss.mean >= _LEAST_SHOWN]
    is_person = review.game.referee.is_person
    slips.sort(key=lambda each: (not is_person(each[1].seat), -each[1].loss.mean))
    rolls = [(n, r) for n, r in numbered if _stands_out(r.luck)]
    rolls.sort(key=lambda each: -abs(each[1].luck.mean))
    return [
        *(_of_slip(review.game, n, slip) for n, slip in slips[:_MOST_SLIPS]),
        *(_of_roll(review.game, n, roll) for n, roll in rolls[:_MOST_ROLLS]),
    ]


def _stands_out(luck: Estimate) -> bool:
    """By twice its margin, since these are the largest of hundreds of rough figures."""
    return abs(luck.mean) >= max(2 * luck.margin, _LEAST_SHOWN)


def _of_slip(game: PlayedGame, roll: int, slip: Slip) -> Highlight:
    referee, step = game.referee, game.steps[slip.step]
    grade = next(words for least, words in _GRADES if slip.loss.mean >= least)
    given, best = (referee.describe(step, each.answer) for each in (slip.given, slip.best))
    chose = f"{referee.names[slip.seat]} chose to {given}. Better: {best}."
    words = f"Roll {roll}, {grade}, {points(slip.loss, -1)}: {chose}"
    return Highlight(slip.step, roll, slip.seat, -slip.loss.mean, words, slip)


def _of_roll(game: PlayedGame, number: int, roll: ReviewedRoll) -> Highlight:
    kind = "lucky" if roll.luck.mean > 0 else "unlucky"
    told = "".join(each.words for each in game.story.rolls[roll.line : roll.line + 1])
    words = f"Roll {number}, {kind}, {points(roll.luck)}: {told}"
    return Highlight(roll.step, number, roll.seat, roll.luck.mean, words)


def chance_label(weighed: Weighed, seat: int) -> str:
    """A few letters to stand beside an answer."""
    if weighed.turns is not None:
        return f"{number(weighed.turns)} turns"
    return percent(weighed.chances.wins[seat].mean, 0 if weighed.chances.games else 1)


def hint_words(game: PlayedGame, weighed: Sequence[Weighed]) -> str:
    best, seat = weighed[0], game.now.seat
    label = chance_label(best, seat)
    words = f"{game.referee.describe(game.now, best.answer)} ({label}"
    if not best.chances.games:
        return f"Best: {words})."
    margin = max(round(100 * best.chances.wins[seat].margin), 1)  # as the chance is rounded
    words += f" ± {margin})" if best.turns is None else ")"
    is_close = any(not is_sure(other.loss) for other in weighed[1:2])
    return f"Too close to call. Try: {words}." if is_close else f"Best: {words}."
