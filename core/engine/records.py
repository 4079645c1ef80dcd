"""Records: dataclasses of numbers, which can be packed into numpy records for compiled code.

A field is an `int`, `float`, `bool`, `Byte` or `Short`, another record, or a list of one of those
with its capacity, as in `Annotated[list[Player], 8]`. A long list of numbers may be given as an
`array`. Fields read the same whether packed or not.
"""

from array import array
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np

R = TypeVar("R")

Byte = Annotated[int, np.int8]  # from -128 to 127, for long lists that are often copied
Short = Annotated[int, np.int16]  # from -32,768 to 32,767


def inlined(function: R) -> R:
    """Compile it into each caller: quicker to run and slower to compile, so for hot spots only."""
    vars(function)["is_inlined"] = True
    return function


def packed(record: R) -> R:
    """A copy for compiled code, in one block of memory. Each list is padded with zeros."""
    block = np.zeros(1, _layout(cast(Any, type(record)))).view(np.recarray)[0]
    _fill(block, record)
    return cast(R, block)


def copy_of(record: R) -> R:
    """Another packed record like this one, which is far quicker than packing again."""
    return cast(R, cast(Any, record).copy())


def copy_record(target: R, source: R) -> None:
    """Make `target` equal to `source`, which has lists of the same lengths. It may be compiled."""
    for field in fields(cast(Any, source)):
        value = _copied(getattr(target, field.name), getattr(source, field.name))
        setattr(target, field.name, value)


def _copied(target: Any, source: Any) -> Any:
    if is_dataclass(source):
        copy_record(target, source)
        return target
    if isinstance(source, list):
        target[:] = [_copied(old, new) for old, new in zip(target, source, strict=True)]
        return target
    return source


@cache
def _layout(kind: Any) -> Any:
    """The numpy type for a field's annotation."""
    if is_dataclass(kind):
        hints = get_type_hints(kind, include_extras=True)
        parts = [(name, _layout(hint)) for name, hint in hints.items()]
        return np.dtype(parts, align=True)
    if get_origin(kind) is not Annotated:
        return np.dtype({int: np.int64, float: np.float64, bool: np.bool_}[kind])
    inner, detail = get_args(kind)
    if get_origin(inner) is list:
        (item,) = get_args(inner)
        # numba cannot hold a list of bools in a record.
        return np.dtype((np.uint8 if item is bool else _layout(item), (detail,)))
    return np.dtype(detail)


def _fill(block: Any, record: Any) -> None:
    for field in fields(record):
        _put(block, field.name, getattr(record, field.name))


def _put(block: Any, key: str | int, value: Any) -> None:
    if is_dataclass(value):
        _fill(block[key], value)
    elif not isinstance(value, list | array):
        block[key] = value
    elif value and is_dataclass(value[0]):
        items = block[key]
        for index, item in enumerate(value):
            _fill(items[index], item)
    else:
        block[key][: len(value)] = value
