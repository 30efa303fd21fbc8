"""Python values as the texts that the library reads."""

import numbers
import os
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ._errors import InputError
from ._tables import name_of


def is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes))


def text_of(keyword: str, value: object) -> str:
    if isinstance(value, (str, bytes, os.PathLike)):
        return os.fsdecode(value)
    if isinstance(value, Fraction):
        return str(float(value))
    if isinstance(value, (numbers.Real, Decimal)) and not isinstance(value, bool):
        return str(value)
    if isinstance(value, range) and value.step == 1 and value and keyword in ("param", "range", "vary"):
        return f"{value[0]}..{value[-1]}"
    if isinstance(value, Iterable) and not isinstance(value, Mapping):
        return ",".join(text_of(keyword, item) for item in value)
    raise InputError(f"{keyword}= takes text, a number or a list, not {value!r:.60}")


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def encoded(keyword: str, value: object) -> bytes:
    """A path that is no UTF-8 keeps its bytes."""
    text = text_of(keyword, value)
    try:
        if "\0" not in text:
            return text.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:
        pass
    raise InputError(f"{keyword}: {text!r:.60} is not plain text")


def name_text(keyword: str, value: object, is_of_table: bool) -> str:
    """A table's secrets, guesses and replies may be given as the objects that it was made of."""
    return name_of(value) if is_of_table else text_of(keyword, value)


def clue_texts(history: Any, is_of_table: bool) -> list[tuple[str, ...]]:
    """Each clue as its guess and its reply; or alone, where clues are given as text."""
    clues = history.items() if isinstance(history, Mapping) else history if is_collection(history) else [history]
    texts: list[tuple[str, ...]] = []
    for clue in clues:
        halves = list(clue) if is_collection(clue) else []
        if not isinstance(clue, str) and len(halves) != 2:
            raise InputError(f"a history is text, or pairs of a guess and a reply, and {clue!r:.60} is neither")
        texts.append(tuple(name_text("history", half, is_of_table) for half in halves) or (clue,))
    return texts
