"""The words that people put beside a race board's numbers, and what each means."""

import re
import unicodedata
from typing import Literal

from .rows import Kind

End = Literal["from", "to", "top", "bottom"]
Meaning = Kind | End | Literal["size", "count", "chance", "filler"]

_SERPENTS = "snake serpent schlange serpiente serpente serpenti cobra slang"
_VOCABULARY: dict[Meaning, str] = {
    "ladder": "ladder echelle leiter leitern escalera scala scale escada up climb",
    "snake": f"{_SERPENTS} schlangen slangen chute slide toboggan rutsche rutschen tobogan down",
    "from": "from start starting begin source src origin entry de depart debut von anfang desde "
    "inicio origen da van",
    "to": "to end ending finish destination dest dst target exit vers arrivee fin nach bis ziel "
    "ende hasta destino naar",
    "top": "top head mouth high upper haut tete kopf oben cabeza",
    "bottom": "bottom tail foot base low lower bas pied queue schwanz unten cola",
    "size": "size square cell tile space field case taille feld felder grosse casilla goal",
    "count": "count",
    "chance": "chance probability",
    "filler": "a an and the of at on in is go goes lead jump move board position pos point number "
    "num no nr n total list map dict const let var new self et und y",
}
_MEANINGS = {word: meaning for meaning, words in _VOCABULARY.items() for word in words.split()}
KINDS: tuple[Kind, ...] = ("ladder", "snake")
ENDS: tuple[End, ...] = ("from", "to", "top", "bottom")


def words_in(text: str) -> list[str]:
    """Words and numbers, without case or accents: "snakeHead_2" gives snake, head and 2."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    plain = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", plain)
    return re.findall(r"[^\W\d_]+|\d+", plain.casefold())


def meanings(text: str) -> list[Meaning | None]:
    """What each word means, and None for each that is unknown. Numbers are left out."""
    return [
        _MEANINGS.get(word) or _MEANINGS.get(word.removesuffix("s"))
        for word in words_in(text)
        if not word.isdigit()
    ]


def kind_in(text: str) -> Kind | None:
    """The kind of jump that the text names, if it names just one."""
    found = meanings(text)
    kinds = [kind for kind in KINDS if kind in found]
    return kinds[0] if len(kinds) == 1 else None


def end_in(text: str) -> End | None:
    """The end of a jump that a heading such as "Ladder start (square)" names."""
    found = meanings(re.sub(r"\([^()]*\)", "", text)) or meanings(text)
    ends = [end for end in ENDS if end in found]
    return ends[0] if len(ends) == 1 and None not in found else None


def speaks_of_snakes(text: str) -> bool:
    return any(word.startswith(tuple(_SERPENTS.split())) for word in words_in(text))
