"""The library's errors."""


class Error(Exception):
    """The base of all that bullpen raises."""

    __module__ = "bullpen"


class InputError(Error, ValueError):
    """An option, a file or a function's answer is wrong."""

    __module__ = "bullpen"


class Failure(Error, RuntimeError):
    """A check or another program failed."""

    __module__ = "bullpen"


class Stopped(Error):
    """A limit came before any answer. A command gives a result with `partial` instead."""

    __module__ = "bullpen"

    def __init__(self, message: str, bounds: tuple[float, ...] | None = None) -> None:
        super().__init__(message)
        self.bounds = bounds
        """If a position was asked for a number: the least and the most that it can be."""
