"""What commands return."""

import functools
import json
import numbers
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from . import _display, _native
from ._arguments import TABLES, WORD_LISTS, HeldFile, HeldTree, Path
from ._errors import InputError
from ._games import Game, absolute, call_on, kept
from ._tables import name_of
from ._texts import encoded

Columns = str | Iterable[str] | None


class Tree(HeldTree):
    """A whole strategy: a guess for every position that it can reach."""

    @staticmethod
    def load(path: Path, game: Game | str | None = None, **options: Any) -> "Tree":
        """Reads and checks a tree file of any form. `game` is needed where the file does not state it."""
        result = Result(*call_on(game, "verify", {**options, "quiet": True}, path))
        if not result.trees:
            raise InputError("; ".join(result.messages))
        return result.tree

    @property
    def name(self) -> str:
        """Its strategy's name, or its file's."""
        return self._native.name

    @property
    def distribution(self) -> list[int]:
        """How many secrets take 1, 2, 3… guesses."""
        return self._native.root.distribution()

    @property
    def total(self) -> int:
        """The guesses that all secrets take together."""
        return sum(guesses * count for guesses, count in enumerate(self.distribution, 1))

    def path(self, secret: object) -> list[str]:
        """The guesses with which it finds this secret. With the ending "named", that is the last of them."""
        return self._native.path(name_of(secret))

    def save(self, path: Path) -> None:
        """Writes a path list, or by the name's ending .json, .dot or .svg."""
        self._native.save(os.fsencode(path))

    def __reduce__(self) -> tuple[Callable[..., "Tree"], tuple[Any, ...]]:
        """With its word lists or its table, so that it needs no file."""
        held = {keyword: kept(keyword, value) for keyword, value in self._held.items()}
        return _unpickled, (self.name, self._native.text(), held)

    def __repr__(self) -> str:
        secrets = self._native.root.secrets()
        return f"Tree({self.name!r}: {secrets} secrets, total {self.total}, worst {len(self.distribution)})"

    def _repr_html_(self) -> str:
        return _display.tree_html(self._native, repr(self))


def _unpickled(name: str, text: bytes, held: Mapping[str, Any]) -> Tree:
    file = HeldFile(os.fsencode(name), os.fsencode(name), text)
    return Tree.load(file, **held)  # type: ignore[arg-type]


def _table_options(columns: Columns, digits: int | None) -> tuple[list[bytes], int | None]:
    if digits is not None and not (isinstance(digits, numbers.Integral) and 0 <= digits <= _native.most_digits):
        raise InputError(f"digits= takes a whole number from 0 to {_native.most_digits}, not {digits!r:.60}")
    names = columns.split(",") if isinstance(columns, str) else [] if columns is None else columns
    return [encoded("columns", name).strip() for name in names], digits


class Result(Mapping[str, Any]):
    """A command's answer, indexed as its JSON is. It prints as the command's tables."""

    def __init__(self, native: _native.Result, held: Mapping[str, Any]) -> None:
        self._native = native
        rules = self["rules"] if native.trees else {}
        files = {keyword: absolute(rules[keyword]) for keyword in (*WORD_LISTS, *TABLES) if keyword in rules}
        held = {**files, **held}
        self.trees: dict[str, Tree] = {tree.name: Tree(tree, held) for tree in native.trees}
        """The strategies that it found or read, by name."""
        self.messages: list[str] = native.messages
        """What failed, stopped or was left out."""
        self.exit_code: int = native.exit_code
        """That of the program: 0 for an answer, 1 for a failed check, 3 for a stop."""

    @functools.cached_property
    def _fields(self) -> Any:
        return json.loads(self._native.json())

    @property
    def tree(self) -> Tree:
        """Its one tree. Raises InputError if it has none, or several."""
        if len(self.trees) == 1:
            return next(iter(self.trees.values()))
        cause = f"several trees; choose from .trees: {', '.join(self.trees)}" if self.trees else "no tree"
        raise InputError(f"this result of '{self['command']}' has {cause}")

    def __getitem__(self, field: str) -> Any:
        return self._fields[field]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def to_pandas(self, field: str | None = None) -> Any:
        """A DataFrame of a list of rows, such as "duels". By default it is the main list, or else the one row.

        A sweep has the columns of its CSV.
        """
        import pandas  # type: ignore[import]

        if field is None and self["command"] in ("sweep", "merge") and self.get("rows"):
            return pandas.DataFrame(**json.loads(self._native.last_table()))
        if field is None:
            lists = (name for name, rows in self.items() if isinstance(rows, list) and rows and type(rows[0]) is dict)
            field = next(lists, None)
        return pandas.json_normalize(self._fields if field is None else self[field])

    def array(self, name: str) -> NDArray[Any]:
        """Of `pile solve`, with an axis for each range, or of `pile grundy`, by heap. It needs no rows: summary=True.

        "winner" and "class" hold text; "plies" (−1 in a draw), "grundy" and "score" hold integers.
        """
        values, labels = self._native.array(encoded("name", name))
        return np.asarray(np.array(labels)[values]) if labels else values

    def to_csv(self, columns: Columns = None, digits: int | None = None) -> str:
        """As --format csv prints it, with --columns and --digits."""
        return self._native.csv(*_table_options(columns, digits))

    def to_markdown(self, columns: Columns = None, digits: int | None = None) -> str:
        """As --format markdown prints it, with --columns and --digits."""
        return self._native.markdown(*_table_options(columns, digits))

    def to_latex(self, columns: Columns = None, digits: int | None = None) -> str:
        """As --format latex prints it, with --columns and --digits."""
        return self._native.latex(*_table_options(columns, digits))

    def report(self, name: str = "") -> str:
        """The command's HTML page, or another of its files by name, such as "figure.svg"."""
        return self._native.report(name)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Result cannot be pickled; dict(result) and its trees can")

    def __repr__(self) -> str:
        return self._native.text().rstrip("\n")

    def _repr_html_(self) -> str:
        return _display.result_html(self._native)
