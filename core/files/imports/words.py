"""The words that people put beside a board's numbers, and what a heading says of its column."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ...race.board.colours import NAMES
from ...race.board.effects import EFFECTS
from .vocabulary import Vocabulary, folded, has_digit, ruling, senses, vocabulary

SERPENTS = "snake serpent schlange serpiente serpente serpenti cobra slang"
IN_BOTH_GAMES = {
    "kind": "type kind typ tipo art category",
    "colour": "colour color couleur farbe kolor colore cor kleur",
    "count": "count id pk index idx key number num no nr n numero nummer",
}
_RACE = IN_BOTH_GAMES | {
    "ladder": "ladder echelle leiter leitern escalera scala scale escada up climb",
    "snake": f"{SERPENTS} schlangen slangen chute slide toboggan rutsche rutschen tobogan down",
    "from": "from start starting begin beginning source src origin entry de depart debut von "
    "anfang desde inicio origen da van",
    "to": "to goto end ending finish destination dest dst target exit vers arrivee fin nach bis "
    "ziel ende hasta destino naar onto into until auf zu zum zur",
    "top": "top head mouth high upper haut tete kopf oben cabeza",
    "bottom": "bottom tail foot feet base low lower bas pied queue schwanz unten cola",
    "by": "by advance forward ahead offset delta step shift length distance avance avancez vor",
    "back": "back backward retreat return retour recule reculez zuruck",
    **{name: effect.import_words for name, effect in EFFECTS.items()},
    "turn": "turn roll play throw round duration tour runde",
    "size": "size taille grosse goal dimension side win winning last final",
    "square": "square cell tile space field case feld felder casilla position pos",
    "rows": "row height ligne hauteur zeile zeilen reihen hohe fila alto",
    "columns": "column col width breadth colonne largeur spalte spalten breite columna ancho",
    "players": "player",
    "chance": "chance probability",
    "more": "more",
    "restart": "reset restart",
    "plain": "normal none plain regular empty blank basic ordinary standard nothing default",
    "about": "dice die wurfel dado age year minute",  # the game, and not a square
    # Programs call a jump in either direction a LadderAction.
    "effect": "effect action event special rule effet aktion efecto ladder_action snake_action",
    "text": "text label caption name title description texte nom texto nombre",
    "filler": "a an and the of at on in is go goes lead jump move board grid point total list map "
    "et und y if you land landing take put add set push append dict const let var new self "
    "this int has have are must static private public export val c array np numpy there "
    "another track out",
}
RACE = vocabulary(_RACE)
PARTNER = {"from": "to", "to": "from", "top": "bottom", "bottom": "top"}
_BY_HEADING = {
    "to by|back": "to",
    "by|back": "by",
    "turn -?|again|size|square|kind|text|chance|colour": "turns",
    "square -?|size|kind|text|effect|chance|colour|ladder|snake|rows|columns|players": "from",
    "?": "?",
    **{role: role for role in ("chance", "colour", "kind", "text", "effect", "more")},
    "count -ladder|snake|size|players|rows|columns": "#",
    "": "?",
}


def colour_in(text: str) -> str:
    if re.fullmatch("(?i)#[0-9a-f]{3}|#?[0-9a-f]{6}", text):
        return "#" + text.removeprefix("#")
    return next((name for name in (text, folded(text)) if name.lower() in NAMES), "")


def meanings(text: str, known: Vocabulary = RACE) -> set[str]:
    """What the words mean, with "?" for any that is unknown. Numbers and fillers are left out."""
    return {*senses(text, known)} - {"number", "filler"}


@lru_cache(4096)
def says(text: str, *any_of: str) -> bool:
    return not meanings(text).isdisjoint(any_of)


@lru_cache(4096)
def kind_in(text: str) -> str:
    """The kind of jump that the text names, if it names just one."""
    kinds = meanings(text) & {"ladder", "snake"}
    return kinds.pop() if len(kinds) == 1 else ""


@lru_cache(4096)
def end_in(text: str) -> str:
    """The end of a jump that a heading such as "Ladder start (square)" names."""
    said = meanings(re.sub(r"\([^()]*\)", "", text)) or meanings(text)
    ends = said & ({"to"} if "by" in said else {*PARTNER})  # "avance de" is not a start
    return ends.pop() if len(ends) == 1 and not said & {"?", "rows", "columns"} else ""


@lru_cache(4096)
def race_role(heading: str) -> str:
    """A role, "#" for a numbering, or "?" if the heading does not tell."""
    return end_in(heading) or ruling(meanings(heading), _BY_HEADING)


def is_header(cells: Sequence[str]) -> bool:
    """Whether these words are surely headings."""
    roles = [race_role(cell) for cell in cells if not re.search(r"\d\D+\d", cell)]
    ends = sum(role in (*PARTNER, "by") for role in roles)
    describes = not {"effect", "colour", "text", "kind"}.isdisjoint(roles)
    only_kinds = {kind_in(cell) for cell in cells if cell} == {"ladder", "snake"}
    only_kinds &= not has_digit("".join(cells))
    return ends + describes > 1 or only_kinds
