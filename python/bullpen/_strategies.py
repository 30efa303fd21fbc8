"""Strategies that are Python functions. They are called on the caller's thread, in the same order on every run."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._errors import InputError


@dataclass(frozen=True)
class Position:
    """What a `Chooser` sees."""

    secrets: list[str]
    """Those that are still possible, in code order."""
    history: list[tuple[str, str]]
    """Each guess so far with its reply, the game's own history included."""


class FunctionStrategy:
    """A function, and the name of its row."""

    def __init__(self, function: Callable[..., Any], name: str | None) -> None:
        if not callable(function):
            raise InputError(f"{type(self).__name__} takes a function, not {function!r}")
        self.function = function
        self.name = str(getattr(function, "__name__", type(function).__name__) if name is None else name)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name})"

    def answer(self, question: _native.Question) -> int | str:
        """The guess, by its number or as text."""
        raise NotImplementedError

    def refusal(self, question: _native.Question, cause: str) -> InputError:
        place = f"after the history '{question.history}'" if question.history else "at the start"
        return InputError(f"{self.name} returned {cause}, {place}")


class Ranking(FunctionStrategy):
    """Plays the guess to which `function(sizes, possible)` gives the least number.

    `sizes[guess, reply]` counts the secrets that give that reply, the win being reply 0, and `possible[guess]` says
    whether the guess may be the secret. Both cover all of `Game.guesses`. The function returns an array with a number
    for each guess, or a tuple of such arrays, of which the later ones break ties. Ties that remain go to a possible
    secret, then to the first guess. A guess that splits nothing, or that the game forbids, is never played.
    """

    def __init__(self, function: Callable[[NDArray[np.int64], NDArray[np.bool_]], ArrayLike | tuple[ArrayLike, ...]],
                 name: str | None = None) -> None:
        super().__init__(function, name)

    def answer(self, question: _native.Question) -> int:
        guesses = len(question.playable)
        sizes = question.sizes.reshape(-1, guesses).T
        possible = sizes[:, 0] > 0
        returned = self.function(sizes, possible.copy())
        tied = np.flatnonzero(question.playable)
        for key in returned if isinstance(returned, tuple) and returned else [returned]:
            values = self._numbers(key, guesses, question)[tied]
            tied = tied[values == values.min()]
        return int(tied[possible[tied].argmax()])

    def _numbers(self, key: object, guesses: int, question: _native.Question) -> NDArray[Any]:
        values = np.asarray(key)
        if values.shape != (guesses,):
            shown = "None" if key is None else f"the shape {values.shape}"
            raise self.refusal(question, f"{shown} where a number for each guess, the shape ({guesses},), is needed")
        if values.dtype.kind not in "biuf":
            raise self.refusal(question, f"the dtype {values.dtype} where integers or floats are needed")
        if values.dtype.kind == "f" and np.isnan(values).any():
            raise self.refusal(question, f"NaN for the guess at index {np.isnan(values).argmax()}")
        return values


class Chooser(FunctionStrategy):
    """Plays the guess, a str, that `function(position)` returns for a `Position`."""

    def __init__(self, function: Callable[[Position], str], name: str | None = None) -> None:
        super().__init__(function, name)

    def answer(self, question: _native.Question) -> str:
        guess = self.function(Position(question.secrets, question.clues))
        if not isinstance(guess, str):
            raise self.refusal(question, f"{guess!r:.60} where a guess, as a str, is needed")
        return guess
