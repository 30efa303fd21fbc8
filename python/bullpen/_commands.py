"""The commands as functions."""

import json
import os
from collections.abc import Iterable
from typing import Any

from . import _native
from ._arguments import Path, held_text
from ._errors import InputError
from ._games import Game, call, call_on
from ._results import Result, Tree
from ._strategies import Chooser, PartScores, Ranking

Strategy = str | PartScores | Ranking | Chooser


def run(command: str, *positionals: Any, **options: Any) -> Result:
    """Runs any command but `play`, as in `run("pile grundy", octal="0.77")` or `run("pile ask", "rules.toml")`.

    A sweep's command comes word by word: `run("sweep", "optimal", "--game", "bulls:3x{c}", param={"c": range(3, 7)})`.
    An option's dashes become underscores, a switch takes True, and one that may be repeated takes a list or a dict.
    Messages and progress go to standard error, unless `quiet=True`; `progress=FUNCTION` gets the progress instead.
    Ctrl-C raises KeyboardInterrupt, after a checkpoint has been saved. `time_limit` gives a `partial` result.
    """
    return Result(*call(_native.find_command(command), positionals, options))


def compare(game: Game | str | None = None, strategies: Iterable[Strategy | Tree] | Strategy | Tree | None = None,
            **options: Any) -> Result:
    """Plays strategies over every secret; by default the built-in ones.

    Each is a name such as "knuth" or "width:3", a heuristic such as "mine=largest; entropy", `PartScores`, a
    `Ranking`, a `Chooser` or a `Tree`. The rows keep that order, but trees come last. Options include `regret`, `duel`
    and `repeat`.
    """
    if strategies is not None:
        if "strategy" in options:
            raise InputError("give the strategies either as a list or with strategy=")
        listed = strategies if isinstance(strategies, Iterable) and not isinstance(strategies, str) else [strategies]
        options["strategy"] = ["none", *listed]
    return Result(*call_on(game, "compare", options))


def optimal(game: Game | str | None = None, **options: Any) -> Result:
    """Finds a best strategy, the result's `tree`. Options include `weights`, `cost`, `width`, `time_limit`."""
    return Result(*call_on(game, "optimal", options))


def rank(game: Game | str | None = None, **options: Any) -> Result:
    """Lists the next guesses by the least total that each allows. Options include `top`, `guess` and `history`."""
    return Result(*call_on(game, "rank", options))


def suggest(game: Game | str | None = None, strategy: Strategy | None = None, **options: Any) -> Result:
    """Gives the next guess and the secrets left, after the game's `history` or one given here."""
    return Result(*call_on(game, "suggest", {"strategy": strategy, **options}))


def review(game: Game | str | None, games: Path | Iterable[Any], **options: Any) -> Result:
    """Scores recorded games move by move. `games` is a file, or a list of its lines, each as text or as a dict."""
    if not isinstance(games, (str, bytes, os.PathLike)):
        lines = [own if isinstance(own, str) else json.dumps(own, default=_plain) for own in games]
        return Result(*call_on(game, "review", options, held_text("(games)", "\n".join(map(str.strip, lines)))))
    return Result(*call_on(game, "review", options, games))


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)


def puzzles(game: Game | str | None = None, **options: Any) -> Result:
    """Makes sets of clues that each leave one secret. Options include `count`, `clues` and `seed`."""
    return Result(*call_on(game, "puzzles", options))


def verify(game: Game | Tree | Path | None = None, tree: Tree | Path | None = None, **options: Any) -> Result:
    """Replays a `Tree` or a tree file against every secret. A tree that states its game may be given alone."""
    if tree is None and not isinstance(game, Game):
        game, tree = None, game
    if tree is None or isinstance(game, (Tree, os.PathLike)):
        raise InputError("verify takes a game and a tree, or a tree alone")
    return Result(*call_on(game, "verify", options, tree))
