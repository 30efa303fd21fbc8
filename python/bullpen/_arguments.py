"""From Python values to the options of a command, which are text."""

import difflib
import json
import numbers
import os
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from . import _native
from ._errors import InputError
from ._results import Tree
from ._strategies import FunctionStrategy, Ranking

WORD_LISTS = ("words", "guess_words")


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


def encoded(keyword: str, value: object) -> bytes:
    """A path that is no UTF-8 keeps its bytes."""
    text = _text(keyword, value)
    try:
        if "\0" not in text:
            return text.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:
        pass
    raise InputError(f"{keyword}: {text!r:.60} is not plain text")


class Arguments:
    """Fills a job."""

    def __init__(self, command: _native.Command, positionals: Iterable[Any], keywords: Mapping[str, Any]) -> None:
        self.job = _native.Job(command)
        self.functions: list[FunctionStrategy] = []
        self.word_lists: dict[str, list[Any]] = {}
        self._held_trees = 0
        self._lists_of_trees: dict[str, Any] = {}
        self._options = {option.name.lower().replace("-", "_"): option
                         for option in command.positionals + command.options}
        self._command = command
        slots = command.positionals
        for index, value in enumerate(positionals):
            if index >= len(slots) and not (slots and slots[-1].repeatable):
                raise InputError(f"'{command.name}' has no place for {value!r:.60}; give its options as keywords")
            self._add_one(slots[min(index, len(slots) - 1)], "an argument", value)
        for keyword, value in keywords.items():
            self._add(keyword, value)
        if not self.word_lists and keywords.get("words") is None and keywords.get("game") is None:
            for keyword, words in self._lists_of_trees.items():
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
        elif keyword == "weights" and is_collection(value):
            self._add_weights(option, value)
        elif keyword == "history" and is_collection(value):
            clues = value.items() if isinstance(value, Mapping) else value
            self._add_one(option, keyword, " ".join(
                clue if isinstance(clue, str) else "=".join(_text(keyword, half) for half in clue) for clue in clues))
        elif option.repeatable and isinstance(value, Mapping):
            for name, item in value.items():
                self._add_one(option, keyword, f"{name}={_text(keyword, item)}")
        else:
            for item in value if option.repeatable and is_collection(value) else [value]:
                self._add_one(option, keyword, item)

    def _add_words(self, option: _native.Option, keyword: str, words: list[Any]) -> None:
        for word in words:
            if not isinstance(word, str):
                raise InputError(f"{keyword}= takes a path or a list of str, and {word!r:.60} is none")
        self.word_lists[keyword] = words
        self.job.add_words(option.name, [encoded(keyword, word) for word in words])

    def _add_weights(self, option: _native.Option, weights: Any) -> None:
        if not hasattr(weights, "items"):
            raise InputError("weights= takes a path or a dict; a list in the order of the secrets needs a bullpen.Game")
        # As text, so that the reader names the secret whose weight is a NaN or negative.
        table = {_text("weights", secret): _text("weights", weight) for secret, weight in weights.items()}
        self.job.hold(b"(weights)", json.dumps(table, indent=0).encode())
        self.job.add(option.name, b"(weights)")

    def _add_one(self, option: _native.Option, keyword: str, value: Any) -> None:
        if isinstance(value, Tree) and option.is_input_file:
            # The last part of the path names its row.
            self._held_trees += 1
            name = encoded(keyword, f"(tree {self._held_trees})/{os.path.basename(value.name)}")
            self.job.hold(name, value._native.text())
            self.job.add(option.name, name)
            self._lists_of_trees = {**value._word_lists, **self._lists_of_trees}
        elif option.name == "strategy" and isinstance(value, Tree):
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
