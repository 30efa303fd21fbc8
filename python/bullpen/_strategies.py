"""Strategies of the user's own. Functions are called on the caller's thread, in the same order on every run."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._errors import InputError
from ._positions import Position


def _rows(keyword: str, scores: ArrayLike) -> NDArray[np.float64]:
    try:
        rows = np.array(scores, np.float64)
    except (TypeError, ValueError):
        raise InputError(f"{keyword} takes an array of numbers, not {scores!r:.60}") from None
    if rows.ndim not in (1, 2) or rows.size == 0:
        raise InputError(f"{keyword} takes a row of numbers, or one for each turn, not the shape {rows.shape}")
    return rows.reshape(-1, rows.shape[-1])


class PartScores:
    """Plays the guess with the least sum, over its parts, of `by_size[n] * by_reply[reply]`. No Python runs meanwhile.

    `by_size` has a number for each size n from 0, which is never read, to the number of secrets; `by_reply` has one for
    each of `Game.replies`. Either may have a first axis for the turn, whose last row serves all later turns. Ties go
    to a possible secret, then to the first guess. A guess that splits nothing is never played.
    """

    def __init__(self, by_size: ArrayLike, by_reply: ArrayLike | None = None, name: str | None = None) -> None:
        self.by_size = _rows("by_size", by_size)
        self.by_reply = np.empty((0, 0)) if by_reply is None else _rows("by_reply", by_reply)
        self.name = "part-scores" if name is None else str(name)

    def __repr__(self) -> str:
        return f"PartScores({self.name})"


def _takes_position(function: Callable[..., Any]) -> bool:
    """A third parameter with a default is the function's own, as in `lambda sizes, possible, w=w:`, unless so named."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return False
    third = [own for own in parameters if own.kind in (own.POSITIONAL_ONLY, own.POSITIONAL_OR_KEYWORD)][2:3]
    return any(own.default is own.empty or own.name == "position" for own in third)


class FunctionStrategy:
    """A function, and the name of its row."""

    def __init__(self, function: Callable[..., Any], name: str | None) -> None:
        if not callable(function):
            raise InputError(f"{type(self).__name__} takes a function, not {function!r}")
        self.function = function
        self.name = str(getattr(function, "__name__", type(function).__name__) if name is None else name)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name})"

    def answer(self, question: _native.Question, position: Position) -> int | str:
        """The guess, by its number or as text."""
        raise NotImplementedError

    def refusal(self, question: _native.Question, cause: str) -> InputError:
        history = question.position.history_text()
        place = f"after the history '{history}'" if history else "at the start"
        return InputError(f"{self.name} returned {cause}, {place}")


class Ranking(FunctionStrategy):
    """Plays the guess to which `function(sizes, possible)` gives the least number. A third parameter gets the Position.

    `sizes[guess, reply]` counts the secrets that give that reply, the win being reply 0, and `possible[guess]` says
    whether the guess may be the secret. Both cover all of `Game.guesses`. The function returns an array with a number
    for each guess, or a tuple of such arrays, of which the later ones break ties. Ties that remain go to a possible
    secret, then to the first guess. A guess that splits nothing, or that the game forbids, is never played.
    """

    def __init__(self, function: Callable[..., ArrayLike | tuple[ArrayLike, ...]], name: str | None = None) -> None:
        super().__init__(function, name)
        self._takes_position = _takes_position(function)

    def answer(self, question: _native.Question, position: Position) -> int:
        guesses = len(question.playable)
        sizes = question.sizes.reshape(-1, guesses).T
        possible = sizes[:, 0] > 0
        returned = self.function(sizes, possible.copy(), *([position] if self._takes_position else []))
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

    def answer(self, question: _native.Question, position: Position) -> str:
        guess = self.function(position)
        if not isinstance(guess, str):
            raise self.refusal(question, f"{guess!r:.60} where a guess, as a str, is needed")
        return guess
