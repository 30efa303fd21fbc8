"""Exact solvers for code-breaking games and pile games.

    >>> import bullpen
    >>> bullpen.optimal(bullpen.Game("mastermind:4x6"))["total"]
    5625

Each command of the program is a function, with its options as keywords and its JSON as the result.
"""

from ._commands import compare, optimal, puzzles, rank, review, run, suggest, verify
from ._errors import Error, Failure, InputError, Stopped
from ._games import Game
from ._native import version as __version__
from ._positions import Position
from ._results import Result, Tree
from ._strategies import Chooser, PartScores, Ranking

__all__ = ["Chooser", "Error", "Failure", "Game", "InputError", "PartScores", "Position", "Ranking", "Result",
           "Stopped", "Tree", "__version__", "compare", "optimal", "puzzles", "rank", "review", "run", "suggest",
           "verify"]
