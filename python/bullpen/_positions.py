"""Positions of a game."""

import functools
import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import InputError, Stopped
from ._texts import clue_texts, encoded, name_text
from ._waiting import finish

History = str | Iterable[Any] | Mapping[Any, Any]


class Position:
    """A game after some guesses: `Game.start`, `Game.after(…)`, or what a strategy sees. It never changes.

    `len(position)` counts the secrets that are left. `least_total`, `best` and `regret` run the exact search, whose
    memo the game keeps. They obey Ctrl-C, and raise `Stopped` if `time_limit` seconds are not enough.
    """

    def __init__(self, native: _native.Position, limits: Mapping[str, Any], game: Any = None) -> None:
        self._native = native
        self._limits = limits
        self._game = game  # a bullpen.Game, unless a command made the game

    def after(self, guess: Any, reply: Any = None) -> "Position":
        """The position after a guess and its reply, or after a history: "crane=BYBBG slate=BBGBY", or pairs.

        Raises InputError if no secret fits. A win leaves one.
        """
        native = self._native
        if type(guess) is str and type(reply) is str and guess.isascii() and reply.isascii():
            return Position(native.after(guess, reply), self._limits, self._game)
        for clue in clue_texts(guess if reply is None else [(guess, reply)], native.is_of_table):
            halves = [encoded("history", half) for half in clue]
            native = native.after(*halves) if len(halves) == 2 else native.after_history(*halves)
        return Position(native, self._limits, self._game)

    def __len__(self) -> int:
        return self._native.size()

    @functools.cached_property
    def secrets(self) -> list[str]:
        """Those that are still possible, in the order of `Game.secrets`."""
        return self._native.secrets()

    @functools.cached_property
    def history(self) -> list[tuple[str, str]]:
        """Each guess so far with its reply, the game's own history included."""
        return self._native.history()

    @property
    def turn(self) -> int:
        """The number of the next guess, from 1."""
        return len(self.history) + 1

    @property
    def is_over(self) -> bool:
        """Whether the last guess has won, or with the ending "known" whether no guess can tell more."""
        return self._native.is_over()

    def sizes(self, guess: object = None) -> NDArray[np.int64]:
        """How many of the secrets give each reply, by [guess, reply]; or the row of one guess."""
        if guess is not None:
            return self._native.sizes_of(self._name(guess))
        memory = self._limits.get("memory")
        return self._native.sizes(None if memory is None else str(memory)).T

    def least_total(self, time_limit: float | None = None) -> Any:
        """The further guesses that best play takes over all the secrets; with weights or costs, what it adds."""
        return self._search(_native.Ask.least_total, b"", time_limit)

    def best(self, time_limit: float | None = None) -> Any:
        """A guess with the least total, the same every time. None if the game is over."""
        return self._search(_native.Ask.best, b"", time_limit)

    def regret(self, guess: object, time_limit: float | None = None) -> Any:
        """The least total after this guess, less `least_total()`. It can be negative if the game forbids the guess."""
        return self._search(_native.Ask.regret, self._name(guess), time_limit)

    def _name(self, guess: object) -> bytes:
        return encoded("guess", name_text("guess", guess, self._native.is_of_table))

    def _search(self, ask: _native.Ask, guess: bytes, time_limit: float | None) -> Any:
        job = _native.Job(self._native.search(ask, guess))
        for keyword, value in {**self._limits, **({} if time_limit is None else {"time_limit": time_limit})}.items():
            job.add(keyword.replace("_", "-"), encoded(keyword, value))
        result = finish(job, None, None)
        fields = json.loads(result.json())
        if "answer" in fields:
            return fields["answer"]
        bounds = tuple(fields["bounds"]) if "bounds" in fields else None
        proved = [f"it is from {bounds[0]} to {bounds[1]}"] if bounds else []
        raise Stopped("; ".join(result.messages + proved), bounds)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self.history == other.history and self.secrets == other.secrets

    def __hash__(self) -> int:
        return hash(tuple(self.history))

    def __repr__(self) -> str:
        history = self._native.history_text()
        return f"Position({repr(history) if history else 'the start'}: {len(self)} left)"

    def __reduce__(self) -> tuple[Callable[[History], "Position"], tuple[History]]:
        if self._game is None:
            raise InputError("a strategy's position cannot be pickled; its history can, for Game.after")
        return self._game.after, (self.history[self._game.start.turn - 1:],)
