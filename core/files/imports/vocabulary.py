"""How words are understood, whatever they are about.

A text is cut into words, a vocabulary gives each its meaning, and a table of rules says what those
meanings amount to. To teach the importer a word or a wording is to add to such a table.
"""

import re
import unicodedata
from collections.abc import Mapping, Set
from functools import lru_cache

Vocabulary = dict[str, str]  # the meaning of each word
Rules = dict[str, str]  # what each combination of meanings amounts to: see `ruling`

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
_DIGITS = {word: str(number) for number, word in enumerate(_NUMBERS.split())}


def vocabulary(words_by_meaning: dict[str, str]) -> Vocabulary:
    """Two words that count as one are written "start_again"."""
    return {word: meaning for meaning, words in words_by_meaning.items() for word in words.split()}


@lru_cache(4096)
def words_in(text: str) -> tuple[str, ...]:
    """Words and numbers, without case or accents: "snakeHead_two" gives snake, head and 2."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    plain = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", plain)
    return tuple(_DIGITS.get(w, w) for w in re.findall(r"[^\W\d_]+|\d+", plain.casefold()))


def folded(name: str) -> str:
    return "".join(words_in(name)) or name


def senses(text: str, known: Vocabulary) -> list[str]:
    """The meaning of each word in turn: "number" for a number, and "?" for an unknown word."""
    words, found, at = words_in(text), [], 0
    while at < len(words):
        pair = "_".join(words[at : at + 2])
        word = pair if pair in known else words[at]
        unknown = "number" if word.isdigit() else "?"
        found.append(known.get(word) or known.get(word.removesuffix("s"), unknown))
        at += 1 + word.count("_")
    return found


def true_of(facts: Mapping[str, object]) -> set[str]:
    """The names of the facts that hold, for rules to speak of."""
    return {name for name, holds in facts.items() if holds}


def has_digit(text: str) -> bool:
    return any(map(str.isdecimal, text))


def ruling(said: Set[str], rules: Rules) -> str:
    """The answer of the first rule that fits, or else "".

    The rule "price house|hotel -rent|tax" fits words that say price, and house or hotel, and
    neither rent nor tax.
    """
    for rule, answer in rules.items():
        terms = ((term.startswith("-"), term.lstrip("-").split("|")) for term in rule.split())
        if all(said.isdisjoint(any_of) == is_barred for is_barred, any_of in terms):
            return answer
    return ""
