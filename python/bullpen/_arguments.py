"""From Python values to the options of a command, which are text."""

import difflib
import json
import numbers
import os
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from . import _native
from ._errors import InputError
from ._strategies import FunctionStrategy, Ranking
from ._tables import HeldTable, name_of

Path = str | os.PathLike[str]
WORD_LISTS = ("words", "guess_words")
TABLES = ("table", "attributes")


def is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes))


def _text(keyword: str, value: object) -> str:
    if isinstance(value, (str, bytes, os.PathLike)):
        return os.fsdecode(value)
    if isinstance(value, Fraction):
        return str(float(value))
    if isinstance(value, (numbers.Real, Decimal)) and not isinstance(value, bool):
        return str(value)
    if isinstance(value, range) and value.step == 1 and value and keyword in ("param", "range", "vary"):
        return f"{value[0]}..{value[-1]}"
    if isinstance(value, Iterable) and not isinstance(value, Mapping):
        return ",".join(_text(keyword, item) for item in value)
    raise InputError(f"{keyword}= takes text, a number or a list, not {value!r:.60}")


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def encoded(keyword: str, value: object) -> bytes:
    """A path that is no UTF-8 keeps its bytes."""
    text = _text(keyword, value)
    try:
        if "\0" not in text:
            return text.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:
        pass
    raise InputError(f"{keyword}: {text!r:.60} is not plain text")


@dataclass(frozen=True)
class HeldFile:
    """A file as it was when it was read. A command gets these bytes, whatever has become of it."""

    name: bytes
    path: bytes
    data: bytes


class HeldTree:
    """As much of a Tree as a command needs."""

    def __init__(self, native: _native.Tree, held: Mapping[str, Any]) -> None:
        self._native = native
        self._held = held  # a tree's text only names them


@dataclass(frozen=True)
class Pairs:
    """Secrets and their weights. Unlike in a dict, a secret may come twice."""

    pairs: list[tuple[Any, Any]]

    def items(self) -> list[tuple[Any, Any]]:
        return self.pairs


def with_paired_weights(options: Mapping[str, Any], secrets: Callable[[], list[str]] | None = None) -> dict[str, Any]:
    """A list of weights goes with a list of words that is as long, or else with the `secrets`."""
    weights: Any = options.get("weights")
    if not is_collection(weights) or hasattr(weights, "items"):
        return dict(options)
    paired, weights = dict(options), list(weights)
    names: list[Any] | None = None
    if is_collection(options.get("words")) and not isinstance(options["words"], Set):
        paired["words"] = names = list(options["words"])
    if secrets and (names is None or len(names) != len(weights)):
        names = secrets()
    if names is None:
        raise InputError("weights= takes a path or a dict; a list needs a list of words, or a bullpen.Game")
    if len(names) != len(weights):
        raise InputError(f"weights= has {len(weights)} numbers for {len(names)} secrets")
    return {**paired, "weights": Pairs(list(zip(names, weights)))}


class Arguments:
    """Fills a job."""

    def __init__(self, command: _native.Command, positionals: Iterable[Any], keywords: Mapping[str, Any]) -> None:
        self.job = _native.Job(command)
        self.functions: list[FunctionStrategy] = []
        self.held: dict[str, Any] = {}  # the lists of words, or the table, that no file holds
        self._has_table = any(keywords.get(keyword) is not None for keyword in TABLES)
        self._held_trees = 0
        self._held_by_trees: dict[str, Any] = {}
        self._options = {option.name.lower().replace("-", "_"): option
                         for option in command.positionals + command.options}
        self._command = command
        slots = command.positionals
        for index, value in enumerate(positionals):
            if index >= len(slots) and not (slots and slots[-1].repeatable):
                raise InputError(f"'{command.name}' has no place for {value!r:.60}; give its options as keywords")
            self._add_one(slots[min(index, len(slots) - 1)], "an argument", value)
        for keyword, value in with_paired_weights(keywords).items():
            self._add(keyword, value)
        if not self.held and all(keywords.get(keyword) is None for keyword in ("game", "words", *TABLES)):
            for keyword, words in self._held_by_trees.items():
                self._add(keyword, words)

    def _find(self, keyword: str) -> _native.Option:
        if option := self._options.get(keyword.rstrip("_").replace("-", "_")):
            return option
        advice = "".join(f" (did you mean {name}=?)" for name in difflib.get_close_matches(keyword, self._options, 1))
        raise InputError(f"'{self._command.name}' has no option {keyword}={advice}")

    def _add(self, keyword: str, value: Any) -> None:
        option = self._find(keyword)
        if value is None:
            return
        if not option.value and not option.is_positional:
            if not isinstance(value, (bool, np.bool_)):
                raise InputError(f"{keyword}= takes True or False, not {value!r:.60}")
            if value:
                self.job.add(option.name, b"")
        elif keyword in WORD_LISTS and is_collection(value):
            self._add_words(option, keyword, list(value))
        elif keyword == "weights" and hasattr(value, "items"):
            self._add_weights(option, value)
        elif keyword == "history" and is_collection(value):
            clues = value.items() if isinstance(value, Mapping) else value
            self._add_one(option, keyword, " ".join(self._pair(keyword, clue) for clue in clues))
        elif keyword == "compare" and isinstance(value, Mapping):
            self._add_one(option, keyword, ",".join(f"{_quoted(str(column))}={how}" for column, how in value.items()))
        elif keyword == "first":
            self._add_one(option, keyword, self._name(keyword, value))
        elif option.repeatable and isinstance(value, Mapping):
            for name, item in value.items():
                self._add_one(option, keyword, f"{name}={_text(keyword, item)}")
        else:
            for item in value if option.repeatable and is_collection(value) else [value]:
                self._add_one(option, keyword, item)

    def _name(self, keyword: str, value: object) -> str:
        """A table's secrets, guesses and replies may be given as the objects that it was made of."""
        return name_of(value) if self._has_table else _text(keyword, value)

    def _pair(self, keyword: str, clue: Any) -> str:
        if isinstance(clue, str):
            return clue
        halves = [self._name(keyword, half) for half in clue]
        return "=".join(map(_quoted, halves) if self._has_table else halves)

    def _add_words(self, option: _native.Option, keyword: str, words: list[Any]) -> None:
        for word in words:
            if not isinstance(word, str):
                raise InputError(f"{keyword}= takes a path or a list of str, and {word!r:.60} is none")
        self.held[keyword] = words
        self.job.add_words(option.name, [encoded(keyword, word) for word in words])

    def _add_weights(self, option: _native.Option, weights: Any) -> None:
        # As text, so that the reader names the secret whose weight is a NaN or negative. The object's name says that
        # 1, 2, 3… are meant as weights, and the byte-order mark that encoding= does not apply.
        rows = (f'{json.dumps(self._name("weights", secret))}: {json.dumps(_text("weights", weight))}'
                for secret, weight in weights.items())
        self.job.hold(b"(weights)", ('{"weights": {\n' + ",\n".join(rows) + "\n}}").encode("utf-8-sig"))
        self.job.add(option.name, b"(weights)")

    def _add_one(self, option: _native.Option, keyword: str, value: Any) -> None:
        if isinstance(value, HeldFile):
            self.job.hold(value.path, value.data)
            self.job.add(option.name, value.name)
        elif isinstance(value, HeldTable):
            self.job.add_table(value.native)
            self.held[keyword] = value
        elif isinstance(value, HeldTree) and option.is_input_file:
            # The last part of the path names its row.
            self._held_trees += 1
            name = encoded(keyword, f"(tree {self._held_trees})/{os.path.basename(value._native.name)}")
            self.job.hold(name, value._native.text())
            self.job.add(option.name, name)
            self._held_by_trees = {**value._held, **self._held_by_trees}
        elif option.name == "strategy" and isinstance(value, HeldTree):
            self._add("tree", value)
        elif option.name == "strategy" and isinstance(value, FunctionStrategy):
            self.job.add_function(len(self.functions), encoded("name", value.name), isinstance(value, Ranking))
            self.functions.append(value)
        elif option.name == "strategy" and isinstance(value, str) and "=" in value:
            self.job.add_heuristic(encoded(keyword, value))
        elif option.name == "strategy" and callable(value):
            raise InputError("a function is no strategy yet; wrap it in bullpen.Ranking or bullpen.Chooser")
        else:
            self.job.add(option.name, encoded(keyword, value))
