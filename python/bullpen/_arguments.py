"""From Python values to the options of a command, which are text."""

import difflib
import functools
import json
import os
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _native
from ._errors import InputError
from ._strategies import FunctionStrategy, PartScores, Ranking
from ._tables import HeldTable
from ._texts import clue_texts, encoded, is_collection, name_text, quoted, text_of

Path = str | os.PathLike[str]
WORD_LISTS = ("words", "guess_words")
TABLES = ("table", "attributes")


@dataclass(frozen=True)
class HeldFile:
    """A file as it was when it was read. A command gets these bytes, whatever has become of it."""

    name: bytes
    path: bytes
    data: bytes


def held_text(name: str, text: str) -> HeldFile:
    """Its byte-order mark says that encoding= does not apply."""
    return HeldFile(name.encode(), name.encode(), text.encode("utf-8-sig", "replace"))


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


@dataclass(frozen=True)
class OpenGame:
    """As much of a Game as a command needs."""

    native: _native.OpenGame
    held: Mapping[str, Any]
    has_table: bool


@functools.cache
def options_of(command: _native.Command) -> dict[str, _native.Option]:
    """By their keywords."""
    return {option.name.lower().replace("-", "_"): option for option in command.positionals + command.options}


class Arguments:
    """Fills a job."""

    def __init__(self, command: _native.Command, positionals: Iterable[Any], keywords: Mapping[str, Any],
                 game: OpenGame | None) -> None:
        self.job = _native.Job(command)
        self.functions: list[FunctionStrategy] = []
        self.held: dict[str, Any] = {}  # what a tree needs to be read again, beside its own text and files
        self._has_table = any(keywords.get(keyword) is not None for keyword in TABLES)
        self._held_trees = 0
        self._held_by_trees: dict[str, Any] = {}
        self._options = options_of(command)
        if game:
            self.job.set_game(game.native)
            self.held.update(game.held)
            self._has_table |= game.has_table
        self._command = command
        slots = command.positionals
        for index, value in enumerate(positionals):
            if index >= len(slots) and not (slots and slots[-1].repeatable):
                raise InputError(f"'{command.name}' has no place for {value!r:.60}; give its options as keywords")
            self._add_one(slots[min(index, len(slots) - 1)], "an argument", value)
        for keyword, value in with_paired_weights(keywords).items():
            self._add(keyword, value)
        if not game and all(keywords.get(keyword) is None for keyword in ("game", *WORD_LISTS, *TABLES)):
            for keyword, value in self._held_by_trees.items():
                if keywords.get(keyword) is None:
                    self._add(keyword, value)

    def _find(self, keyword: str) -> _native.Option:
        if option := self._options.get(keyword.rstrip("_").replace("-", "_")):
            return option
        advice = "".join(f" (did you mean {name}=?)" for name in difflib.get_close_matches(keyword, self._options, 1))
        raise InputError(f"'{self._command.name}' has no option {keyword}={advice}")

    def _add(self, keyword: str, value: Any) -> None:
        option = self._find(keyword)
        if value is None:
            return
        if keyword == "encoding" or (keyword in (*WORD_LISTS, *TABLES) and isinstance(value, HeldFile)):
            self.held[keyword] = value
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
            clues = (map(quoted, clue) if self._has_table and len(clue) == 2 else clue
                     for clue in clue_texts(value, self._has_table))
            self._add_one(option, keyword, " ".join(map("=".join, clues)))
        elif keyword == "compare" and isinstance(value, Mapping):
            self._add_one(option, keyword, ",".join(f"{quoted(str(column))}={how}" for column, how in value.items()))
        elif keyword == "first":
            self._add_one(option, keyword, name_text(keyword, value, self._has_table))
        elif option.repeatable and isinstance(value, Mapping):
            for name, item in value.items():
                self._add_one(option, keyword, f"{name}={text_of(keyword, item)}")
        else:
            for item in value if option.repeatable and is_collection(value) else [value]:
                self._add_one(option, keyword, item)

    def _add_words(self, option: _native.Option, keyword: str, words: list[Any]) -> None:
        for word in words:
            if not isinstance(word, str):
                raise InputError(f"{keyword}= takes a path or a list of str, and {word!r:.60} is none")
        self.held[keyword] = words
        self.job.add_words(option.name, [encoded(keyword, word) for word in words])

    def _add_weights(self, option: _native.Option, weights: Any) -> None:
        # As text, so that the reader names the secret whose weight is a NaN or negative. The object's name says that
        # 1, 2, 3… are meant as weights.
        rows = (f'{json.dumps(name_text("weights", secret, self._has_table))}: {json.dumps(text_of("weights", weight))}'
                for secret, weight in weights.items())
        self._add_one(option, "weights", held_text("(weights)", '{"weights": {\n' + ",\n".join(rows) + "\n}}"))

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
        elif option.name == "strategy" and isinstance(value, PartScores):
            self.job.add_part_scores(encoded("name", value.name), value.by_size, value.by_reply)
        elif option.name == "strategy" and isinstance(value, str) and "=" in value:
            self.job.add_heuristic(encoded(keyword, value))
        elif option.name == "strategy" and callable(value):
            raise InputError("a function is no strategy yet; wrap it in bullpen.Ranking or bullpen.Chooser")
        else:
            self.job.add(option.name, encoded(keyword, value))
