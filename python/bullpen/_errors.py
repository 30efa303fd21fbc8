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
