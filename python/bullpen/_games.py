"""Games, and calling a command with or without one."""

import functools
import json
import os
import sys
from collections.abc import Callable, Hashable, Iterable, Mapping, Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import (TABLES, WORD_LISTS, Arguments, HeldFile, OpenGame, Pairs, Path, held_text, options_of,
                         with_paired_weights)
from ._errors import InputError, Stopped
from ._positions import History, Position
from ._tables import name_of, table_of_array, table_of_function
from ._texts import encoded, is_collection
from ._waiting import ProgressLine, finish

LIMITS = ("threads", "memory", "time_limit")

# What a command returns, with the lists of words or the table that it was given, and their encoding.
Reply = tuple[_native.Result, Mapping[str, Any]]

os.register_at_fork(before=_native.end_idle_threads)


def _among(options: Mapping[str, Any], *keywords: str) -> dict[str, Any]:
    return {keyword: options[keyword] for keyword in keywords if options.get(keyword) is not None}


def call(command: _native.Command, positionals: Iterable[Any], options: dict[str, Any],
         game: "Game | None" = None) -> Reply:
    """The options of `game` serve where `options` give none."""
    if game is not None:
        options = {**_among(game._options, "quiet", "progress", *LIMITS), **options}
    quiet = options.pop("quiet", False)
    progress: Callable[[str], object] | None = options.pop("progress", None)
    if progress is not None and not callable(progress):
        raise InputError("progress= takes a function of one str; quiet=True shows no progress")
    arguments = Arguments(command, positionals, options, None if game is None else game._open)

    def answer(question: _native.Question) -> int | str:
        position = Position(question.position, _among(options, *LIMITS))
        return arguments.functions[question.function].answer(question, position)

    line = ProgressLine()
    try:
        native = finish(arguments.job, answer, progress or (None if quiet else line))
    finally:
        line.clear()
    for message in native.messages:
        if not quiet and (game is None or message not in game._messages):
            print(f"bullpen: {message}", file=sys.stderr)
    return native, arguments.held


def absolute(path: Path) -> Path:
    return path if path in ("system", "") else os.path.abspath(path)


def _held(keyword: str, value: Path) -> HeldFile | Path:
    name = encoded(keyword, absolute(value))
    option = options_of(_native.game_command())[keyword]
    try:
        return HeldFile(name, option.file_of(name), _native.read_list(option.file_of(name)))
    except InputError:
        return value  # the command will say what is wrong with it


def kept(keyword: str, value: Any) -> Any:
    """An option as it can be given again, whatever becomes of the caller's list, files or working directory."""
    if keyword in (*WORD_LISTS, *TABLES, "weights") and isinstance(value, (str, os.PathLike)):
        return _held(keyword, value)
    if keyword == "attributes" and hasattr(value, "to_csv"):
        return held_text("(attributes)", value.to_csv())
    if keyword == "table" and is_collection(value):
        raise InputError("table= takes a path; for an array or a DataFrame, use Game.from_table")
    if keyword == "first":
        return value
    if keyword == "weights" and hasattr(value, "items"):
        return Pairs(list(value.items()))
    if keyword in ("history", "compare") and hasattr(value, "items"):
        return dict(value.items())
    if keyword == "words" and isinstance(value, Set):
        return frozenset(value)
    return list(value) if is_collection(value) else value


class Game:
    """A code-breaking game, such as `Game("mastermind:4x6")` or `Game(words=["bat", "cat"], feedback="wordle")`.

    The keywords are the program's options: `alphabet`, `no_leading_zero`, `words` and `guess_words` (each a list or a
    path), `length`, `isograms`, `feedback`, `guesses`, `history` (text, or pairs of a guess and a reply), `first`,
    `table` or `attributes` (a path, or for attributes a DataFrame), `compare` (text or a dict), `ending`,
    `weights` (a path, a dict, or a list in the order of the list `words`, or else of `secrets`), `cost` and so on.
    Limits such as `threads` and `memory` serve every call on this game. Its files are read once, here. It keeps
    its table and the search's memo between calls, which may come from several threads.
    """

    def __init__(self, game: str | None = None, **options: Any) -> None:
        given = {"game": game, **options}
        own = {keyword: kept(keyword, value) for keyword, value in given.items() if value is not None}
        plain = {keyword: value for keyword, value in own.items()
                 if "weight" not in keyword and (keyword != "decimal_mark" or "attributes" in own)}
        self._options = with_paired_weights(own, lambda: Game(**dict(plain, quiet=True)).secrets)
        result, held = call(_native.game_command(), [], dict(self._options))
        if result.game is None:
            raise Stopped("; ".join(result.messages))
        self._open = OpenGame(result.game, held, bool(_among(own, *TABLES)))
        self._native = result.game.game
        self._messages = result.messages
        self.rules: dict[str, Any] = json.loads(result.json())["rules"]
        """The game as results state it."""
        self._start = result.game.start()
        self._limits = _among(own, *LIMITS)

    @staticmethod
    def from_table(replies: Any, secrets: Iterable[Any] | None = None, guesses: Iterable[Any] | None = None,
                   ending: str | None = None, **options: Any) -> "Game":
        """The game of a 2-D array by [secret, guess], or of a DataFrame, whose index and columns give the names.

        Without names they are 0, 1, 2…, and a square table's guesses are its secrets. The `ending` is "named" if every
        secret is a guess, and else "known". The options are those of any `Game`.
        """
        table, has_names = table_of_array(replies, secrets, guesses)
        return Game(table=table, ending=ending or (None if has_names else "known"), **options)

    @staticmethod
    def from_function(feedback: Callable[[Any, Any], Hashable], secrets: Iterable[Any],
                      guesses: Iterable[Any] | None = None, ending: str | None = None, **options: Any) -> "Game":
        """The game in which `feedback(secret, guess)` gives the reply. It is called once for each pair, here.

        Secrets, guesses and replies may be any objects, and results name them by `str`. The rest is as for a table.
        """
        return Game(table=table_of_function(feedback, secrets, guesses), ending=ending, **options)

    @property
    def start(self) -> Position:
        """The position after the game's own history, if it has one."""
        return Position(self._start, self._limits, self)

    def after(self, guess: History, reply: Any = None) -> Position:
        """The position after a history, such as "crane=BYBBG" or pairs of a guess and a reply; or after one clue."""
        return self.start.after(guess, reply)

    @functools.cached_property
    def secrets(self) -> list[str]:
        """Those that the history leaves, in the order of the codes or of the table's rows."""
        return self._start.secrets()

    @functools.cached_property
    def weights(self) -> list[float]:
        """Of the secrets, in their order and in the units that they were given in."""
        return list(json.loads(self._native.weights()))

    @functools.cached_property
    def guesses(self) -> list[str]:
        """All that could ever be guessed, in the order of the codes or of the table's columns."""
        return [self._native.text(guess) for guess in range(self._native.guess_count())]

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

    def score(self, secret: object, guess: object) -> str:
        """The reply, such as "1,2" or "BYBBG"."""
        return self._native.reply_text(self._native.score(name_of(secret), name_of(guess)))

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
    return call(_native.find_command(command), positionals, given, game)
