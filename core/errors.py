"""The one error that users are meant to read."""

import re

_TYPE_WORDS = {
    "int | float": "a number",
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "an object",
}


class BoardError(Exception):
    """A board, file or request that cannot be used. The message is one plain line naming why."""


def require(condition: object, message: str) -> None:
    if not condition:
        raise BoardError(message)


def require_within(value: float, low: float, high: float, what: str) -> None:
    if not low <= value <= high:
        raise BoardError(f"{what} must be from {low:,} to {high:,}, not {value}")


def in_plain_words(message: str) -> str:
    """One of msgspec's messages about a file."""
    message = re.sub(r"Object contains unknown field `(.*?)`", r'Unknown key "\1"', message)
    message = re.sub(r"Object missing required field `(.*?)`", r'Missing key "\1"', message)
    message = re.sub(r"Invalid (enum )?value", "Unknown value", message)
    message = re.sub(r" - at (`key` in )?`\$\.?(.*)`", r" in \2", message)
    message = re.sub(r"`(.*?)( \| null)?`", lambda m: _TYPE_WORDS.get(m[1], m[1]), message)
    if message.startswith("Unknown key"):
        message += "; a newer release of Board Odds may have written it"
    return " ".join(message.split())
