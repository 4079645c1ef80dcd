"""The words of a table of deeds: what a heading says of its column, and a name of its square."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache

from .vocabulary import ruling, senses, true_of, vocabulary, words_in
from .words import IN_BOTH_GAMES, end_in, meanings

RENTS = ("rent", "rent1", "rent2", "rent3", "rent4", "hotel")
AMOUNTS = ("price", "house-cost", *RENTS)
TEXTS = ("position", "name", "kind", "group", "colour", "currency", "more")
DEEDS = ("street", "railroad", "utility")
DECKS = ("Chance", "Community Chest")

_HEADINGS = vocabulary(
    IN_BOTH_GAMES
    | {
        "position": "position pos location posicion posizione posicao positie",
        "square": "square space tile field case feld casilla property street deed strasse "
        "grundstuck terrain land rue calle",
        "name": "name title nom nombre nome naam nazwa label",
        "group": "group set groupe gruppe grupo family series monopoly",
        "currency": "currency",
        "more": "more",
        "price": "price cost purchase buy prix achat cout preis kaufpreis kosten precio prezzo "
        "preco prijs costo coste",
        "house": "house build building maison haus hauser hausern casa huis huizen improvement "
        "upgrade",
        "h": "h",  # a house after a number, and otherwise a hotel
        "house-cost": "hauspreis huisprijs housecost houseprice buildcost",
        "rent": "rent rental loyer miete alquiler affitto aluguel huur multiplier",
        "bare": "base bare site unimproved undeveloped basic only without nu no_houses no_house",
        "hotel": "hotel albergo",
        "owned": "owned railroad station utility utilities",
        "tax": "tax amount fee",
        # What is worked out from a deed, or belongs to a game and not to the board.
        "of_price": "mortgage unmortgage hypotheque hypothek hipoteca cost_with price_with",
        "other": "mortgaged owner current odds chance "
        "probability prob frequency visit landing percent percentage payback payoff roi yield "
        "expected ev break breakeven even ratio rank total turn roll round runden wurfe",
        "filler": "a the of with per each mit avec con de pro level value board",
    }
)
# A role, "#" for a numbering, "?" if the heading does not tell, or "" if it is of no use.
_ROLES = {
    "other|of_price": "",
    "price house several -rent": "",
    "rent group": "",
    "house-cost -rent": "house-cost",
    "price house|h -rent": "house-cost",
    "price hotel -rent": "",
    "price -rent": "price",
    "owned number": "owned",
    "rent|house|h number -hotel": "level",
    "house rent -bare|count": "rent1",
    "house -bare|count": "house-cost",
    "hotel|h": "hotel",
    "rent": "rent",
    "?": "?",  # the rest are too common to trust beside other words
    **{role: role for role in ("tax", "kind", *TEXTS[3:], "name", "position")},
    "bare": "rent",
    "square|count": "#",
    "": "?",
}
# The amount that words give away, even where they do not state it.
_SPOKEN_OF = {
    "rent": "rent",
    "house|house-cost -count|other": "house-cost",
    "price hotel": "house-cost",
    "price|of_price": "price",
}
_MONEY_WORDS = vocabulary(
    {
        "salary": "salary wage",
        "go": "go",
        "start": "start starting initial begin",
        "cash": "cash money capital balance",
        "jail": "jail",
        "fine": "fine fee bail",
        "filler": "a the of for with is per each every player when you pass passing collect get",
    }
)
_MONEY_RULES = {
    "?": "",
    "salary|go -cash|jail": "salary",
    "start cash": "starting_cash",
    "jail fine": "fine",
}
_SQUARES = vocabulary(
    {
        "street": "street rue strasse calle",
        "deed": "property deed",
        "railroad": "railroad railway rail rr train station gare bahnhof estacion stazione",
        "utility": "utility utilities company compagnie works werk",
        "tax": "tax impot taxe steuer impuesto",
        "Chance": "chance ereignis ereignisfeld suerte",
        "Community Chest": "community chest communitychest communaute gemeinschaft "
        "gemeinschaftsfeld comunidad",
        "card": "card",
        "go": "go start depart los salida allez gehe gehen",
        "jail": "jail gaol prison gefangnis carcel visiting visit visite",
        "go_to_jail": "gotojail",
        "parking": "parking freeparking parken parc",
        "filler": "to in just free income luxury super electric water square space tile",
    }
)


@lru_cache(4096)
def said_by(heading: str) -> frozenset[str]:
    """What a heading's words mean, less a unit in brackets, and with a slip of the pen mended."""
    words = words_in(re.sub(r"[(\[]\W*(?:[A-Z]{2,3}|M)?\W*[)\]]", "", heading[:100]))
    return frozenset(senses(" ".join(map(_respelled, words)), _HEADINGS)) - {"filler"}


@lru_cache(4096)
def _respelled(word: str) -> str:
    alike = (known for known in _HEADINGS if sorted(known) == sorted(word) and len(word) > 4)
    return next(alike, "") or "".join(get_close_matches(word, _HEADINGS, 1, 0.9)) or word


@lru_cache(4096)
def deed_role(heading: str) -> str:
    number = next((int(word) for word in words_in(heading[:100]) if word.isdecimal()), 0)
    signs = true_of({"several": number > 1, "count": heading == "#"})
    role = ruling(said_by(heading) | signs, _ROLES)
    return {"level": RENTS[min(number, 5)], "owned": f"owned{max(number, 1)}"}.get(role, role)


def spoken_of(words: str) -> str:
    """The role of the amount that these words tell of, as a mortgage tells of the price."""
    return ruling(said_by(words), _SPOKEN_OF)


def money_rule(words: str) -> str:
    """The rule that words such as "Starting cash" name, by its key."""
    return ruling(meanings(words, _MONEY_WORDS), _MONEY_RULES)


def is_deed_header(cells: Sequence[str]) -> bool:
    roles = set(map(deed_role, cells)) - {"", "?"}
    return len(roles) > 1 and not roles.isdisjoint(AMOUNTS) and "to" not in map(end_in, cells)


def kinds_named(text: str) -> set[str]:
    return meanings(text, _SQUARES) - {"?"}


def kind_named(text: str) -> str:
    """The kind of square, or the deck, that the words name, if they name just one."""
    kinds = kinds_named(text)
    if kinds == {"go", "jail"} or (kinds == {"go"} and words_in(text)[:2] == ("go", "to")):
        return "go_to_jail"
    kinds = kinds - {"deed", "card"} or kinds
    return kinds.pop() if len(kinds) == 1 else ""


def kind_spelled(text: str) -> str:
    """As `kind_named`, if there are no other words: "Jail", but not "Jail Lane"."""
    return "" if "?" in meanings(text, _SQUARES) else kind_named(text)
