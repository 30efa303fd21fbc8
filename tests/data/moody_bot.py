"""A bot for bulls:PxC that plays well, or misbehaves in one way: moody_bot.py HABIT P C [LOG]."""
import itertools
import os
import random
import subprocess
import sys
import time

habit, length, symbols = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
log = open(sys.argv[4] if len(sys.argv) > 4 else os.devnull, "a", buffering=1)
codes = ["".join(code) for code in itertools.permutations("0123456789"[:symbols], length)]
clues = []
if habit == "shuffled":
    random.shuffle(codes)


def reply(secret, guess):
    bulls = sum(a == b for a, b in zip(secret, guess))
    return f"{bulls},{len(set(secret) & set(guess)) - bulls}"


def choose():
    left = [code for code in codes if all(reply(code, guess) == answer for guess, answer in clues)]
    if habit == "random" or (habit == "late-random" and len(left) == 2):
        return random.choice(left)
    if len(clues) == 2 and habit == "crash":
        raise ValueError("lost my place")
    if len(clues) == 1 and habit == "hang":
        print(os.getpid(), subprocess.Popen(["sleep", "600"]).pid, file=log)
        time.sleep(600)
    if len(clues) == 1 and habit == "illegal":
        return "0" * length
    if habit == "chatty":
        return left[0] + "\nthinking"
    if habit == "noisy":
        print("thinking" * 10000, file=sys.stderr)
        return "\n " + " ".join(left[0]) + "\r"
    return codes[0] if habit == "repeat" else left[0]


if os.environ.get("CONTEST"):
    while not clues or clues[-1][1] != f"{length},0":
        guess = choose()
        print(guess, flush=True)
        clues.append((guess, input().replace(" ", ",")))
else:
    output = open(1, "w", buffering=8192, closefd=False)
    for line in sys.stdin:
        print(os.getpid(), line, end="", file=log)
        clues = [clue.split("=") for clue in line.split()]
        print(choose(), file=output, flush=habit != "unflushed")
    output.flush()
