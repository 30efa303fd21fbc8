"""How should the code maker choose? scripts/python examples/code_maker.py [GAME], which needs scipy.

The maker picks a class of secrets, such as "two pairs", and then any secret of that class. Each round finds the
breaker's best reply to the maker's mix, and then the maker's best mix against all replies so far. The first is a
lower bound on the game's value and the second an upper bound, so the game is solved when they meet.
"""

import math
import sys
from collections import Counter
from fractions import Fraction

from scipy.optimize import linprog  # type: ignore[import]

import bullpen

game = bullpen.Game(sys.argv[1] if len(sys.argv) > 1 else "mastermind:4x6")
class_of = {secret: tuple(sorted(Counter(secret).values(), reverse=True)) for secret in game.secrets}
sizes = Counter(class_of.values())


def best_reply(mix: list[Fraction]) -> tuple[Fraction, list[Fraction]]:
    """The least average against this mix, and that tree's average on each class."""
    each = {kind: share / size for (kind, size), share in zip(sizes.items(), mix)}
    whole = math.lcm(*(weight.denominator for weight in each.values()))
    result = bullpen.optimal(game, weights=[int(each[class_of[secret]] * whole) for secret in game.secrets], quiet=True)
    totals: Counter[tuple[int, ...]] = Counter()
    for secret in game.secrets:
        totals[class_of[secret]] += len(result.tree.path(secret))
    return Fraction(result["cost"], result["weight"]), [Fraction(totals[kind], size) for kind, size in sizes.items()]


def best_mix(replies: list[list[Fraction]]) -> tuple[float, list[Fraction]]:
    """The greatest average that a mix of classes can force on all these replies, and that mix."""
    count = len(sizes)
    solution = linprog([0] * count + [-1],
                       A_ub=[[-float(average) for average in reply] + [1] for reply in replies],
                       b_ub=[0] * len(replies),
                       A_eq=[[1] * count + [0]], b_eq=[1])
    return -solution.fun, [Fraction(round(share * 10**9)) for share in solution.x[:count]]


mix = [Fraction(size) for size in sizes.values()]
replies = []
lower, upper, best = Fraction(0), math.inf, mix
while upper - lower > 1e-7:
    average, reply = best_reply(mix)
    replies.append(reply)
    lower, best = max((lower, best), (average, mix))
    upper, mix = best_mix(replies)
    print(f"round {len(replies)}: the value is from {float(lower):.6f} to {upper:.6f}")

print(f"The value is {float(lower):.6f} guesses, or {lower.limit_denominator(len(game.secrets))}. The maker plays:")
for (kind, size), share in zip(sizes.items(), best):
    print(f"  {float(share / sum(best)):7.2%}  one of the {size} secrets whose symbols come {kind} times")
