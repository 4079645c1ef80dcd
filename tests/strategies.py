"""Random boards that mix every rule, as the JSON objects of their files."""

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],  # a seed cannot be shrunk
        suppress_health_check=list(HealthCheck),
    )


def _totals(dice):
    totals = {0}
    for _ in range(dice["count"]):
        totals = {total + face for total in totals for face in dice["faces"]}
    return sorted(totals)


def _dice(rng, faces, count):
    weights = [rng.choice([0, 1, 1, 2, 5]) for _ in faces]
    loaded = rng.random() < 0.4 and sum(map(bool, weights)) > 1
    return {"faces": faces, "count": count} | ({"weights": weights} if loaded else {})


def random_race(rng, fewest=2, most=14, crowding=0.7):
    last, start = rng.randint(fewest, most), rng.choice([0, 0, 1])
    faces = rng.choice(
        [
            list(range(1, rng.randint(2, 7))),
            [rng.randint(-3, 6) for _ in range(rng.randint(1, 4))],
            [1, 2, rng.randint(-last, 2 * last)],
        ]
    )
    dice = _dice(rng, faces, rng.choice([1, 1, 2]))
    totals = _totals(dice)
    rules = {
        "start": start,
        "finish": rng.choice(["exact", "overshoot", "bounce"]),
        "chain": rng.random() < 0.5,
        "again_on": rng.sample(totals, min(rng.choice([0, 1, 1, 2]), len(totals))),
        "third_in_a_row": rng.choice(["play", "void", "restart"]),
        "enter_on": [rng.choice(totals)] if not start and rng.random() < 0.3 else [],
    }
    onward, jumps, specials = {}, [], []
    for square in rng.sample(range(1, last), round(rng.random() * crowding * (last - 1))):
        kind, to = rng.choice(["jump", "jump", "quiz", "miss", "again"]), rng.randint(start, last)
        end = to
        while rules["chain"] and end in onward:
            end = onward[end]
        if kind == "miss":
            specials.append({"square": square, "effect": "miss", "turns": rng.randint(1, 3)})
        elif kind == "again":
            specials.append({"square": square, "effect": "again"})
        elif end != square:
            onward[square] = to
            quiz = {"chance": rng.choice([0.25, 0.5, 0.875])} if kind == "quiz" else {}
            again = {"again": True} if (square + to) % 4 == 0 else {}
            jumps.append({"from": square, "to": to} | quiz | again)
    board = {"format": 1, "game": "race", "squares": last, "players": rng.randint(1, 4)}
    return board | {"dice": dice, "rules": rules, "jumps": jumps, "specials": specials}


def _deal_cards(rng, board):
    last, rules = board["squares"], board["rules"]
    board["colours"] = rng.choices(["red", "blue", "#00aa00", None], k=rng.randint(1, last))
    painted = sorted(filter(None, set(board["colours"])))
    cards = [{"colour": colour, "steps": rng.choice([1, 1, 2])} for colour in painted]
    cards += [{"move": rng.randint(-2, 4)}, {"to": rng.randint(rules["start"], last)}, {"move": 1}]
    board["cards"] = [card | {"count": rng.randint(1, 3)} for card in cards if rng.random() < 0.8]
    board["cards"] = board["cards"] or cards
    rules |= {"finish": rng.choice(["exact", "overshoot"]), "again_on": [], "enter_on": []}
    rules["deck"] = "replace"
    del board["dice"]
    return painted


def random_table(rng, **size):
    """A race in which tokens may meet, with geese, holds, openings and either kind of deck."""
    board = random_race(rng, crowding=0.4, **size) | {"players": rng.randint(1, 3)}
    last, rules, effects = board["squares"], board["rules"], ["hold", "until", "draw"]
    rules["meet"] = rng.choice(["share", "bump", "swap", "block"])
    if rng.random() < 0.25:
        keys = _deal_cards(rng, board)
    else:
        dice, effects = board["dice"], [*effects, "repeat", "repeat"]
        keys = _totals(dice)
        rules["finish"] = rng.choice([rules["finish"], rules["finish"], "reroll"])
        throws = {tuple(sorted(rng.choices(dice["faces"], k=dice["count"]))) for _ in range(2)}
        rules["openings"] = [
            {"faces": list(faces), "to": rng.randint(rules["start"], last)}
            for faces in sorted(throws)
            if rng.random() < 0.3
        ]
    events = [{"move": rng.randint(-4, 4)}, {"to": rng.randint(rules["start"], last)}, {}]
    events += [{"miss": rng.randint(1, 2)}, {"again": True}]
    board["events"] = [card | {"count": rng.randint(1, 2)} for card in rng.sample(events, 3)]
    taken = {jump["from"] for jump in board["jumps"]} | {s["square"] for s in board["specials"]}
    for square in range(1, last):
        if square not in taken and rng.random() < 0.3:
            special = {"square": square, "effect": rng.choice(effects)}
            if special["effect"] == "until":
                special |= {"effect": "hold", "until": rng.sample(keys, min(2, len(keys)))}
            board["specials"].append(special)
    return board


def _fork(rng, board):
    """With forks every move is forwards, and no card moves a pawn through one."""
    last, rules = board["squares"], board["rules"]
    board["next"] = {
        str(square): rng.sample(range(square + 1, last + 1), rng.randint(1, 2))
        for square in rng.sample(range(1, last - 1), 2)
    }
    rules["finish"] = "exact" if rules["finish"] == "bounce" else rules["finish"]
    board["events"] = [card for card in board["events"] if "move" not in card]
    if "cards" in board:
        board["cards"] = [card for card in board["cards"] if card.get("move", 0) >= 0]
    else:
        board["dice"] = _dice(rng, [rng.randint(0, 1), 2, rng.randint(3, 4)], 1)
        rules["again_on"], rules["enter_on"] = [2] * bool(rules["again_on"]), []


def random_choices(rng, most=14, pawns=(1, 2, 2, 3)):
    """A table as above, with any of the keys of a race with choices that can go with it."""
    board = random_table(rng, fewest=5, most=most) | {"pawns": rng.choice(pawns)}
    last, rules, several = board["squares"], board["rules"], board["pawns"] > 1
    if rng.random() < 0.3:
        _fork(rng, board)
    if "dice" in board and rng.random() < 0.25:
        board["dice_to_choose"] = [board.pop("dice"), _dice(rng, [1, 2], 1)]
        rules["openings"] = []
    if rng.random() < 0.6:
        board["common"] = sorted([rng.randint(1, 2), rng.randint(last - 3, last - 1)])
    if "common" in board and rng.random() < 0.6:
        arms, (first, end) = rng.choice([3, 4]), board["common"]
        board["ring"] = {"places": arms * ((end - first) // arms + 1), "arms": arms}
    if several or "next" in board or "ring" in board:
        board["specials"] = [s for s in board["specials"] if s["effect"] not in ("hold", "repeat")]
        rules["meet"] = "bump" if rules["meet"] == "swap" else rules["meet"]
    if several or "next" in board:
        rules["openings"] = []
        rules["third_in_a_row"] = rng.choice(["play", "void"])
        if "cards" in board:
            board["cards"] = [card for card in board["cards"] if "colour" not in card]
            board["cards"].append({"move": 1, "count": 2})
    own = rng.choice(["share", "block", "wall"])
    board["safe"] = rng.sample(range(1, last), rng.randint(0, 2))
    rules |= {
        "deck": rng.choice(["through", "replace"]),
        "own": own,
        "on_safe": rng.choice(["share", "block"]),
        "home": rng.choice(["all", "first", "row" if own == "block" else "all"]),
        "again_on_bump": rng.random() < 0.3,
        "must": rng.sample(["clear", "enter", "bump"], rng.randint(0, 3)),
        "tries": rng.choice([1, 1, 3]),
        "begin_out": 0 if rules["start"] else rng.choice([0, 0, 1]),
    }
    return board


def _square(rng, kind, name):
    def rising(count):
        return sorted(rng.randint(1, 500) for _ in range(count))

    deed = {"group": f"{kind} {rng.choice('AB')}", "price": 10 * rng.randint(1, 40)}
    keys = {
        "tax": {"amount": 75},
        "card": {"deck": name},
        "street": deed | {"house_cost": rng.choice([50, 80, 130]), "rent": rising(6)},
        "railroad": deed | {"rent": rising(8)},
        "utility": deed | {"multiplier": rising(8)},
    }
    return {"name": name, "kind": kind} | keys.get(kind, {})


def _card(rng, kinds, index):
    """A card for the square at `index`. It leads to no later card square, so there is no ring."""
    to = rng.choice([i for i, kind in enumerate(kinds) if kind != "card" or i < index])
    cards = [
        {"effect": "advance", "to": to, "salary": rng.random() < 0.8},
        {"effect": "back", "steps": (index - to) % len(kinds) + rng.choice([0, len(kinds)])},
        {"effect": rng.choice(["jail", "jail_free"])},
        {"effect": rng.choice(["cash", "from_each"]), "amount": rng.randint(-50, 50)},
        {"effect": "repairs", "house": 25, "hotel": 100},
    ]
    for kind in sorted({"street", "railroad", "utility"} & set(kinds)):
        times = rng.choice([{}, {"rent_times": 2}, {"dice_times": 10}, {"rent_times": 0}])
        cards.append({"effect": "nearest", "kind": kind} | times)
    return rng.choice(cards)


def random_monopoly(rng):
    others = ["street", "street", "railroad", "utility", "card", "card", "tax", "parking"]
    kinds = ["jail", *rng.choices([*others, "go_to_jail"], k=rng.randint(0, 12))]
    kinds = ["go", *rng.sample(kinds, len(kinds))]
    squares = [_square(rng, kind, f"Square {index}") for index, kind in enumerate(kinds)]
    stride = rng.choice([1, 1, 1, 2, 3])  # larger ones leave squares out, or split the board
    faces = [stride * face for face in rng.sample(range(1, 8), rng.randint(2, 4))]
    count = rng.choice([1, 2, 2, 2, 3])
    return {
        "format": 1,
        "game": "monopoly",
        "dice": _dice(rng, faces[:1] if count == 1 and rng.random() < 0.3 else faces, count),
        "rules": {
            "jail": rng.choice(["pay", "stay", "sit"]),
            "roll_again": rng.random() < 0.8,
            "roll_again_after_jail": rng.random() < 0.5,
            "doubles_to_jail": rng.randint(0, 4),
            "utility_roll": rng.choice(["arriving", "fresh"]),
        },
        "groups": {square["group"]: "#1fb25a" for square in squares if "group" in square},
        "squares": squares,
        "decks": {
            square["deck"]: [_card(rng, kinds, index) for _ in range(rng.randint(1, 5))]
            for index, square in enumerate(squares)
            if "deck" in square
        },
    }


# Drawing a seed rather than each choice keeps most boards busy; Hypothesis favours empty ones.
_generators = st.randoms(use_true_random=True)
monopolies = _generators.map(random_monopoly)


def tables(**size):
    return _generators.map(lambda rng: random_table(rng, **size))


def choices(**size):
    return _generators.map(lambda rng: random_choices(rng, **size))


def races(**size):
    return _generators.map(lambda rng: random_race(rng, **size))
