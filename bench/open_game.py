"""Times what a game that stays open is for: scripts/python bench/open_game.py SECRETS GUESSES (Wordle's lists)."""

import random
import sys
import timeit
from collections.abc import Callable

import numpy as np

import bullpen

OPENERS = "crane slate adieu audio raise stare arise salet house trace".split()


def show(job: str, call: Callable[[], object], runs: int) -> None:
    print(f"{job}: {1000 * np.median(timeit.repeat(call, number=1, repeat=runs)):.3g} ms", flush=True)


def random_games(game: bullpen.Game, openers: list[str], count: int) -> list[dict[str, object]]:
    """After its opener, the player guesses any secret that is still possible."""
    chance = random.Random(1)
    games: list[dict[str, object]] = []
    for secret in chance.choices(game.secrets, k=count):
        position, guesses = game.start, [chance.choice(openers)]
        while guesses[-1] != secret:
            position = position.after(guesses[-1], game.score(secret, guesses[-1]))
            guesses.append(chance.choice(position.secrets))
        games.append({"secret": secret, "guesses": guesses})
    return games


wordle = bullpen.Game(words=sys.argv[1], guess_words=sys.argv[2], feedback="wordle", threads=2)
start = wordle.start
show("a step and its count", lambda: len(start.after("crane", "BYBBG")), 1000)
clues = "salet=BGBBY batch=BGGGG humph=BBBBG pawed=BGYBB"
show("suggest with one secret left", lambda: bullpen.suggest(wordle, history=clues), 100)

opened = bullpen.Game("mastermind:4x6", first="1123", threads=1)
sizes = np.arange(len(opened.secrets) + 1)
scores = bullpen.PartScores(sizes * np.log(np.maximum(sizes, 1)), np.linspace(0.8, 1.2, 56).reshape(4, 14))
show("PartScores on mastermind:4x6", lambda: bullpen.compare(opened, scores), 300)

mastermind = bullpen.Game("mastermind:4x6", threads=2)
log = random_games(mastermind, mastermind.guesses, 1000)
show("review of 1000 Mastermind games", lambda: bullpen.review(mastermind, log, quiet=True), 1)
log = random_games(wordle, OPENERS, 1000)
show("review of 1000 Wordle games", lambda: bullpen.review(wordle, log, quiet=True), 1)
