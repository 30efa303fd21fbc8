"""Strategies that are functions."""

import gc
import re
import traceback
from pathlib import Path

import numpy as np
import pytest

import bullpen

ROOT = Path(__file__).parents[2]
SMALL = bullpen.Game("mastermind:3x4")


@pytest.mark.parametrize("options", [
    dict(game="mastermind:4x4"),
    dict(game="bulls:3x7", guesses="consistent", history="012=0,1"),
    dict(game="bulls:3x6", guesses="any", first="001"),
    dict(game="mastermind:3x5", guesses="hard", feedback="wordle"),
])
def test_rankings_play_the_trees_of_the_same_keys(options):
    game = bullpen.Game(**options)
    for keys, function in {
        "largest": lambda sizes, possible: sizes.max(axis=1),
        "-largest; possible": lambda sizes, possible: (-1.0 * sizes.max(axis=1), possible),
    }.items():
        ours, theirs = bullpen.compare(game, [bullpen.Ranking(function), f"keys={keys}"]).trees.values()
        assert [ours.path(secret) for secret in game.secrets] == [theirs.path(secret) for secret in game.secrets]


def test_rows_keep_their_order_and_get_names_of_their_own():
    def knuth(position):
        return position.secrets[0]

    first = bullpen.Chooser(lambda position: position.secrets[0])
    result = bullpen.compare(SMALL, [bullpen.Chooser(knuth), "knuth", first, "x=parts", first, "simple"], regret=True)
    rows = result["strategies"]
    assert [row["name"] for row in rows] == ["knuth-2", "knuth", "<lambda>", "x", "<lambda>-2", "simple"]
    assert rows[0]["total"] == rows[-1]["total"]
    assert sum(mistake["cost"] for mistake in rows[0]["regret"]) == rows[0]["gap"] > 0
    assert bullpen.suggest(SMALL, first, history="111=0,0")["guess"] == "222"


def test_a_chooser_sees_the_history_and_may_call_the_library():
    game = bullpen.Game("mastermind:2x4", history="11=0,0")

    def best(position):
        assert position.history[0] == ("11", "0,0")
        assert position.secrets == [secret for secret in game.secrets
                                    if all(game.score(secret, guess) == reply for guess, reply in position.history)]
        return bullpen.suggest("mastermind:2x4", history=position.history)["guess"]

    assert bullpen.compare(game, bullpen.Chooser(best)).tree.total == bullpen.optimal(game)["total"]


def test_a_function_may_keep_and_change_its_arrays():
    kept = []

    def keeper(sizes, possible):
        ranks = sizes.max(axis=1)
        kept.append((sizes, sizes.sum()))
        sizes[:] = sizes[::-1].copy()
        possible[:] = False
        return ranks

    ours, knuth = bullpen.compare(SMALL, [bullpen.Ranking(keeper), "knuth"])["strategies"]
    gc.collect()
    assert ours["distribution"] == knuth["distribution"]
    assert kept and all(sizes.sum() == total for sizes, total in kept)


def test_an_exception_arrives_with_its_traceback():
    def faulty(position):
        return position.secrets[0] if not position.history else 1 / 0

    with pytest.raises(ZeroDivisionError) as raised:
        bullpen.compare(SMALL, ["knuth", bullpen.Chooser(faulty)])
    assert traceback.extract_tb(raised.tb)[-1].name == "faulty"


@pytest.mark.parametrize("strategy, cause", [
    (bullpen.Ranking(lambda sizes, possible: sizes), r"shape \(64, 9\).*at the start"),
    (bullpen.Ranking(lambda sizes, possible: None), "returned None"),
    (bullpen.Ranking(lambda sizes, possible: np.where(possible, 1, np.nan)), "NaN.*after the history '111="),
    (bullpen.Ranking(lambda sizes, possible: possible.astype(str)), "dtype"),
    (bullpen.Chooser(lambda position: "115"), "the guess of <lambda>.*115"),
    (bullpen.Chooser(lambda position: 111), "as a str"),
    (bullpen.Chooser(lambda position: "111"), "111"),
    (bullpen.Chooser(str, name="optimal"), "built-in"),
    (len, "wrap it"),
])
def test_a_wrong_answer_names_its_cause(strategy, cause):
    with pytest.raises(bullpen.InputError, match=cause):
        bullpen.compare(SMALL, [strategy])


def test_a_guess_outside_the_pool_is_refused():
    with pytest.raises(bullpen.InputError, match="consistent"):
        bullpen.compare(SMALL, [bullpen.Chooser(lambda position: "123")], guesses="consistent")


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/own-strategy.md"])
def test_the_manuals_python_prints_what_it_says(page, capsys, monkeypatch, tmp_path):
    code = "".join(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL))
    monkeypatch.chdir(tmp_path)
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*  # (.*)", code) != []


def test_the_manuals_cpp_is_the_examples():
    shown = re.search(r"```cpp\n(.*?)```", (ROOT / "docs/own-strategy.md").read_text(), re.DOTALL).group(1)
    assert shown in (ROOT / "examples/own_strategy/main.cpp").read_text()
