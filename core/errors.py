"""The one error that users are meant to read."""


class BoardError(Exception):
    """A board, file or request that cannot be used. The message is one plain line naming why."""


def require(condition: object, message: str) -> None:
    if not condition:
        raise BoardError(message)


def require_within(value: float, low: float, high: float, what: str) -> None:
    if not low <= value <= high:
        raise BoardError(f"{what} must be from {low:,} to {high:,}, not {value}")
