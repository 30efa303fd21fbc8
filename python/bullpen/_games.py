"""Games, and calling a command with or without one."""

import functools
import json
import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import WORD_LISTS, Arguments, HeldFile, Pairs, Path, encoded, is_collection, with_paired_weights
from ._errors import InputError, Stopped
from ._waiting import ProgressLine, finish

# What a command returns, with the lists of words that it was given.
Reply = tuple[_native.Result, Mapping[str, Any]]

os.register_at_fork(before=_native.end_idle_threads)


def call(command: _native.Command, positionals: Iterable[Any], options: dict[str, Any],
         said: Sequence[str] = ()) -> Reply:
    """`said` are the messages that the caller has seen already."""
    quiet = options.pop("quiet", False)
    progress: Callable[[str], object] | None = options.pop("progress", None)
    if progress is not None and not callable(progress):
        raise InputError("progress= takes a function of one str; quiet=True shows no progress")
    arguments = Arguments(command, positionals, options)
    line = ProgressLine()
    try:
        native = finish(arguments.job, arguments.functions, progress or (None if quiet else line))
    finally:
        line.clear()
    for message in native.messages:
        if not quiet and message not in said:
            print(f"bullpen: {message}", file=sys.stderr)
    return native, arguments.word_lists


def _held(keyword: str, value: Path) -> HeldFile | Path:
    name = encoded(keyword, value if value in ("system", "") else os.path.abspath(value))
    option = next(option for option in _native.game_command().options if option.name == keyword.replace("_", "-"))
    try:
        return HeldFile(name, option.file_of(name), _native.read_list(option.file_of(name)))
    except InputError:
        return value  # the command will say what is wrong with it


def _kept(keyword: str, value: Any) -> Any:
    """An option as it can be given again, whatever becomes of the caller's list, files or working directory."""
    if keyword in (*WORD_LISTS, "weights") and isinstance(value, (str, os.PathLike)):
        return _held(keyword, value)
    if keyword == "weights" and hasattr(value, "items"):
        return Pairs(list(value.items()))
    if keyword == "history" and hasattr(value, "items"):
        return dict(value.items())
    if keyword == "words" and isinstance(value, Set):
        return frozenset(value)
    return list(value) if is_collection(value) else value


class Game:
    """A code-breaking game, such as `Game("mastermind:4x6")` or `Game(words=["bat", "cat"], feedback="wordle")`.

    The keywords are the program's options: `alphabet`, `no_leading_zero`, `words` and `guess_words` (each a list or a
    path), `length`, `isograms`, `feedback`, `guesses`, `history` (text, or pairs of a guess and a reply), `first`,
    `weights` (a path, a dict, or a list in the order of the list `words`, or else of `secrets`), `cost` and so on.
    Limits such as `threads` and `memory` serve every call on this game. Its files are read once, here.
    """

    def __init__(self, game: str | None = None, **options: Any) -> None:
        given = {"game": game, **options}
        kept = {keyword: _kept(keyword, value) for keyword, value in given.items() if value is not None}
        plain = {keyword: value for keyword, value in kept.items()
                 if "weight" not in keyword and keyword != "decimal_mark"}
        self._options = with_paired_weights(kept, lambda: Game(**dict(plain, quiet=True)).secrets)
        result, _ = call(_native.game_command(), [], dict(self._options))
        if not result.trees:
            raise Stopped("; ".join(result.messages))
        self._native = result.trees[0].game
        self._messages = result.messages
        self.rules: dict[str, Any] = json.loads(result.json())["rules"]
        """The game as results state it."""

    @functools.cached_property
    def _codes(self) -> list[str]:
        return [self._native.text(code) for code in range(self._native.guess_count())]

    @functools.cached_property
    def secrets(self) -> list[str]:
        """Those that the history leaves, in code order."""
        return [self._codes[code] for code in self._native.secrets()]

    @functools.cached_property
    def weights(self) -> list[float]:
        """Of the secrets, in their order and in the units that they were given in."""
        return list(json.loads(self._native.weights()))

    @functools.cached_property
    def guesses(self) -> list[str]:
        """Every code that could ever be guessed, in code order."""
        return list(self._codes)

    @functools.cached_property
    def replies(self) -> list[str]:
        """The text of each reply number. 0 is the win."""
        return [self._native.reply_text(reply) for reply in range(self._native.reply_count())]

    @functools.cached_property
    def table(self) -> NDArray[np.unsignedinteger[Any]]:
        """Reply numbers by [secret, guess], read-only. It is scored straight into the array, on first use."""
        memory = self._options.get("memory")
        table = self._native.table(None if memory is None else str(memory))
        table.flags.writeable = False
        return table.view()

    def score(self, secret: str, guess: str) -> str:
        """The reply, such as "1,2" or "BYBBG"."""
        return self._native.reply_text(self._native.score(secret, guess))

    def __repr__(self) -> str:
        stated = ", ".join(f"{name}={value!r}" for name, value in self.rules.items() if not name.endswith("_hash"))
        return f"Game({stated})"

    def __reduce__(self) -> tuple[Callable[[], "Game"], tuple[()]]:
        return functools.partial(Game, **self._options), ()


def call_on(game: Game | str | None, command: str, options: dict[str, Any], *positionals: Any) -> Reply:
    if game is None or isinstance(game, str):
        return call(_native.find_command(command), positionals, {"game": game, **options})
    if not isinstance(game, Game):
        raise InputError(f"{command} takes a bullpen.Game or a game's name first, not {game!r:.60}")
    if game.rules.get("history") and options.get("history") is not None:
        raise InputError("the game has a history already; make a Game with the whole history")
    given = {keyword: value for keyword, value in options.items() if value is not None}
    given = with_paired_weights(given, functools.partial(getattr, game, "secrets"))
    return call(_native.find_command(command), positionals, {**game._options, **given}, game._messages)
