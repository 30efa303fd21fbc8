"""From arrays and functions to the engine's table, which holds names and a number for each cell."""

import itertools
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence, Set, Sized
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import InputError

MOST_NAMES = 1 << 22


def name_of(value: object) -> str:
    """A set is written in order, so that it has the same name in every process."""
    if isinstance(value, Set) and value:
        return "{" + ", ".join(sorted(map(name_of, value))) + "}"
    return str(value)


class HeldTable:
    """A table that is made once, and serves every call."""

    def __init__(self, secrets: Sequence[Any], guesses: Sequence[Any], replies: Sequence[str],
                 cells: NDArray[np.unsignedinteger[Any]] | bytes) -> None:
        flat = np.frombuffer(cells, np.uint16) if isinstance(cells, bytes) else np.ascontiguousarray(cells).ravel()
        try:
            texts = [[name_of(name).encode() for name in names] for names in (secrets, guesses, replies)]
        except UnicodeEncodeError as error:
            raise InputError(f"the table holds {error.object!r:.60}, which is not plain text") from None
        self.native = _native.Table(texts[0], texts[1], texts[2], flat.data)

    def __reduce__(self) -> tuple[type["HeldTable"], tuple[Any, ...]]:
        return HeldTable, self.native.state()


class _Numbers(dict[Hashable, int]):
    """Numbers replies as they are met."""

    def __missing__(self, reply: Hashable) -> int:
        if len(self) == _native.most_replies:
            raise InputError(f"the table has over {_native.most_replies} different replies, which is the limit")
        self[reply] = len(self)
        return self[reply]

    def of_row(self, replies: list[Any], secret: object) -> list[int]:
        try:
            return [self[reply] for reply in replies]
        except TypeError as error:
            raise InputError(f"a reply of {secret!r:.60} is not hashable ({error}); use a tuple for a list") from None

    def texts(self, text_of: Callable[[Any], str]) -> list[str]:
        """Replies that differ get different texts, as 1 and "1" do."""
        counts = Counter(map(text_of, self))
        return [repr(reply) if counts[text] > 1 and text else text for reply, text in zip(self, map(text_of, self))]


def _listed(keyword: str, names: Iterable[Any]) -> list[Any]:
    if not isinstance(names, Iterable):
        raise InputError(f"{keyword}= takes a list of names, not {names!r:.60}")
    if isinstance(names, Sized):
        _native.check_table_size(len(names), 1)
    return sorted(names, key=name_of) if isinstance(names, Set) else list(itertools.islice(names, MOST_NAMES + 1))


def _is_missing(cell: Any) -> bool:
    """None, NaN, or one of pandas' kinds of those."""
    return cell is None or type(cell).__name__ == "NAType" or bool(cell != cell)


def _has_gaps(array: NDArray[Any]) -> bool:
    return isinstance(array, np.ma.MaskedArray) and bool(np.any(array.mask))


def _cell_text(cell: Any) -> str:
    return "" if cell is None else str(int(cell)) if isinstance(cell, float) and cell.is_integer() else name_of(cell)


def _numbered(array: NDArray[Any], secrets: list[Any]) -> tuple[list[str], NDArray[np.unsignedinteger[Any]]]:
    if array.dtype.kind in "iu" and array.size and not _has_gaps(array):
        least, most = min(0, int(array.min())), int(array.max())
        if most - least < 1 << 16:
            # Unsigned numbers wrap around, so the difference is right even where the terms do not fit.
            kind = np.dtype(np.uint8 if most - least < 1 << 8 else np.uint16)
            shifted = array.astype(kind) + kind.type(-least % (1 << 8 * kind.itemsize)) if least else array
            return [str(reply) for reply in range(least, most + 1)], shifted.astype(kind, copy=False)
    numbers = _Numbers()
    cells = np.empty(array.shape, np.uint16)
    for secret, row, numbered in zip(secrets, array, cells):
        is_plain = array.dtype.kind != "O" and not _has_gaps(row)
        values, places = np.unique(row, return_inverse=True) if is_plain else (row, np.arange(len(row)))
        replies = [None if _is_missing(cell) or cell == "" else cell for cell in values.tolist()]
        numbered[:] = np.array(numbers.of_row(replies, secret))[places]
    return numbers.texts(_cell_text), cells


def table_of_array(replies: Any, secrets: Iterable[Any] | None,
                   guesses: Iterable[Any] | None) -> tuple[HeldTable, bool]:
    """Also says whether the names tell which guess is which secret."""
    if hasattr(replies, "columns") and hasattr(replies, "index"):
        secrets = replies.index if secrets is None else secrets
        guesses = replies.columns if guesses is None else guesses
        replies = replies.to_numpy()
    if isinstance(replies, np.ndarray):
        array = replies if isinstance(replies, np.ma.MaskedArray) else np.asarray(replies)
    else:
        # Cell by cell, for numpy would read a tuple as a further axis, and 1 beside "1" as the same text.
        rows = [_listed("replies", row) for row in _listed("replies", replies)]
        array = np.empty((len(rows), len(rows[0]) if rows else 0), object)
        for index, row in enumerate(rows):
            if len(row) != array.shape[1]:
                raise InputError(f"row {index} of the table has {len(row)} replies, and row 0 has {array.shape[1]}")
            array[index] = np.fromiter(row, object, len(row))
    if array.ndim != 2:
        raise InputError(f"the table needs the two axes [secret, guess], not the shape {array.shape}")
    height, width = array.shape
    _native.check_table_size(height, width)
    rows_named = _listed("secrets", range(height) if secrets is None else secrets)
    if guesses is not None:
        columns = _listed("guesses", guesses)
    else:
        columns = rows_named if height == width else list(range(width))
    if (len(rows_named), len(columns)) != array.shape:
        raise InputError(f"the table has the shape {array.shape}, but there are {len(rows_named)} secrets and "
                         f"{len(columns)} guesses")
    return HeldTable(rows_named, columns, *_numbered(array, rows_named)), guesses is not None or height == width


def table_of_function(feedback: Callable[[Any, Any], Hashable], secrets: Iterable[Any],
                      guesses: Iterable[Any] | None) -> HeldTable:
    if not callable(feedback):
        raise InputError(f"from_function takes a function of a secret and a guess first, not {feedback!r:.60}")
    rows = _listed("secrets", secrets)
    columns = rows if guesses is None else _listed("guesses", guesses)
    _native.check_table_size(len(rows), len(columns))
    numbers = _Numbers()
    cells = np.empty((len(rows), len(columns)), np.uint16)
    for secret, numbered in zip(rows, cells):
        numbered[:] = numbers.of_row([feedback(secret, guess) for guess in columns], secret)
    return HeldTable(rows, columns, numbers.texts(lambda reply: name_of(reply) or repr(reply)), cells)
