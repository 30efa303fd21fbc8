"""Tunes a heuristic for Mastermind: scripts/python examples/tune_scores.py

A part of n secrets scores (n·log n − slope·n) times a weight for its reply, and each turn has a slope and weights of
its own. Simulated annealing changes a few of those numbers at a time, until the total is at most the target.
The optimum is 5625.
"""

import argparse
import math

import numpy as np
from numpy.typing import NDArray

import bullpen

TURNS = 4  # the first guess is fixed, and the last row serves all later turns
STEPS_IN_A_ROUND = 6000
MOST_ROUNDS = 30

game = bullpen.Game("mastermind:4x6", first="1123", threads=1)
sizes = np.arange(len(game.secrets) + 1)
entropy = sizes * np.log(np.maximum(sizes, 1))


def total_of(numbers: NDArray[np.float64]) -> int:
    """A row holds a turn's slope, and then the logarithms of its weights."""
    scores = bullpen.PartScores(entropy - numbers[:, :1] * sizes, np.exp(numbers[:, 1:]))
    return int(bullpen.compare(game, scores)["strategies"][0]["total"])


def anneal(target: int, random: np.random.Generator) -> tuple[int, NDArray[np.float64]]:
    numbers = np.zeros((TURNS, 1 + len(game.replies)))
    total = total_of(numbers)
    for step in range(STEPS_IN_A_ROUND):
        tried = numbers.copy()
        columns = random.integers(tried.shape[1], size=random.integers(1, 4))
        tried[random.integers(1, TURNS), columns] += random.normal(0, random.choice([0.03, 0.1, 0.3]), len(columns))
        new_total = total_of(tried)
        temperature = 1.5 * (1 - step / STEPS_IN_A_ROUND)
        if new_total <= total - temperature * math.log(1 - random.random()):
            numbers, total = tried, new_total
        if total <= target:
            break
    return total, numbers


def tune(target: int, random: np.random.Generator) -> tuple[int, NDArray[np.float64]]:
    """A round that ends in a poor valley seldom leaves it, so each starts afresh."""
    rounds = []
    for _ in range(MOST_ROUNDS):
        rounds.append(anneal(target, random))
        print(f"round {len(rounds)}: {rounds[-1][0]}", flush=True)
        if rounds[-1][0] <= target:
            break
    return min(rounds, key=lambda result: result[0])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", type=int, default=5640)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    reached, found = tune(options.target, np.random.default_rng(options.seed))
    print("turn  slope ", *(f"{reply:>5}" for reply in game.replies))
    for turn, row in enumerate(found[1:], 2):
        print(f"{turn:4} {row[0]:6.2f} ", *(f"{weight:5.2f}" for weight in np.exp(row[1:])))
    print("total", reached)
