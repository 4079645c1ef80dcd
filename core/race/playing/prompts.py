"""The questions of a race as they are put to a person, and the answers as a file keeps them."""

from collections.abc import Sequence

from ...dice import Dice
from ...playing.prompt import Answer, Option, Prompt, RealDice
from ...words import one_line
from ..board import RaceBoard
from ..rules.game import EVENT_CARD, FAILED, PASSED, QUIZ, THROW, WHICH_DICE, WHICH_MOVE, Game
from ..rules.moves import bumps, destination_of, legal_moves, origin_of
from ..rules.moves import room_for_moves as room_for_moves
from ..rules.track import Track
from ..simulation.seating import Seating
from ..text.describe import card_words, noun, square_words


def answers_to(track: Track, game: Game) -> list[int]:
    moves = room_for_moves(track)
    legal_moves(track, game, moves)
    return list(moves.answers[: moves.count])


def answer_for(seating: Seating, game: Game, move: int, faces: tuple[int, ...] = ()) -> Answer:
    """One of the engine's answers to the open question."""
    if game.question == WHICH_MOVE:
        return {"from": int(origin_of(game, move)), "to": int(destination_of(seating.track, move))}
    if game.question == THROW and not seating.board.cards:
        return {"total": sum(faces)} | ({"faces": list(faces)} if len(faces) > 1 else {})
    if game.question == QUIZ:
        return {"passed": [move == PASSED]}
    return {{WHICH_DICE: "dice", THROW: "card", EVENT_CARD: "event"}[game.question]: int(move)}


def describe(board: RaceBoard, game: Game, answer: Answer) -> str:
    if "dice" in answer:
        return f"throw {board.dice_to_choose[answer['dice']]}"
    start, end = _ends_in_words(board, game, answer)
    if board.pawns == 1:
        return f"move to {end}"
    if answer["from"] == board.rules.start:
        return f"bring a pawn out to {end}"
    return f"move from {start} to {end}"


def _ends_in_words(board: RaceBoard, game: Game, move: Answer) -> list[str]:
    return [square_words(board, move[end], game.seat, game.players) for end in ("from", "to")]


def prompt(seating: Seating, game: Game, names: Sequence[str]) -> Prompt:
    board, track, name = seating.board, seating.track, names[game.seat]

    def option(words: str, move: int, menu: str = "") -> Option:
        return Option(one_line(words, 70), answer_for(seating, game, move), menu)

    if game.question == THROW and not board.cards:
        dice = _real_dice(board, board.kinds_of_dice[game.dice])
        return Prompt(f"{name} to roll", leave_it="Roll", dice=dice)
    moves = answers_to(track, game)
    if game.question == WHICH_MOVE:
        total = int(seating.rules.throws.total[game.throw])
        return Prompt(
            f"{name}, which move?",
            "Click a lit move." if board.cards else f"Click a lit move for the {total}.",
            "Move for me",
            others=tuple(_move(seating, game, move) for move in moves),
        )
    if game.question == WHICH_DICE:
        kinds = tuple(option(str(board.dice_to_choose[kind]), kind) for kind in moves)
        return Prompt(f"{name}, which dice?", leave_it="Pick for me", others=kinds)
    if game.question == QUIZ:
        square = game.seats[game.seat].pawns[game.pawn]
        thing = noun(board, track.squares.jump_to[square] > square)
        answers = option("Yes", PASSED), option("No", FAILED)
        return Prompt(f"Does {name} take the {thing}?", leave_it="By chance", others=answers)
    deck = board.cards if game.question == THROW else board.events
    cards = tuple(option(card_words(deck[card]), card, "A real card") for card in moves)
    asked = f"{name} to draw" if game.question == THROW else f"Which card did {name} draw?"
    return Prompt(asked, leave_it="Draw", others=cards)


def _move(seating: Seating, game: Game, move: int) -> Option:
    answer = answer_for(seating, game, move)
    ends = _ends_in_words(seating.board, game, answer)
    words = " → ".join(ends).replace("the start", "Start")
    words += ", bump" if bumps(seating.track, game, move) else ""
    return Option(words, answer, squares=(answer["from"], answer["to"]))


def _real_dice(board: RaceBoard, dice: Dice) -> RealDice:
    """Face by face spares a sum, but many dice or mere coins are quicker as one total."""
    is_pair = dice.count == 2 and len(dice.chances) > 2
    if is_pair or (board.rules.openings and dice.count > 1):
        return RealDice(tuple(sorted(dice.chances)), dice.count)
    return RealDice(tuple(dice.totals()[0].tolist()), are_totals=True)
