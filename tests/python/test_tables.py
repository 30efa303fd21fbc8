import itertools
import pickle
import subprocess

import numpy as np
import pytest

import bullpen
from bullpen import Game, InputError


def weigh(fake, weighing):
    (coin, excess), (left, right) = fake, weighing
    return excess * ((coin in left) - (coin in right))


def test_six_coins_from_a_function():
    coins = range(6)
    weighings = [(left, right) for count in (1, 2, 3) for left in itertools.combinations(coins, count)
                 for right in itertools.combinations([coin for coin in coins if coin not in left], count)]
    game = Game.from_function(weigh, itertools.product(coins, (1, -1)), weighings)
    best = bullpen.optimal(game)
    assert (best["total"], best["rules"]["ending"]) == (30, "known")
    assert game.score((0, 1), ((0,), (1,))) == "1"
    assert sum(len(best.tree.path(secret)) for secret in game.secrets) == 30
    assert bullpen.suggest(game, history=[(((0, 1), (2, 3)), 0)])["remaining"] == 4
    assert bullpen.optimal(game, first=((0,), (1,)))["first_guess"] == "((0,), (1,))"
    assert bullpen.verify(best.tree)["total"] == 30
    assert "<i>(0, 1)</i>" in best.tree._repr_html_()


@pytest.mark.parametrize("convert", [np.asarray, lambda t: t.astype(np.int64) - 100, lambda t: t / 4, np.ndarray.tolist,
                                     lambda t: t.astype(str), lambda t: t * np.int64(10**9), np.asfortranarray])
def test_a_built_in_game_as_an_array(convert):
    built_in = Game("mastermind:3x4")
    game = Game.from_table(convert(built_in.table), built_in.secrets)
    assert bullpen.optimal(game)["total"] == 206
    assert bullpen.optimal(game, ending="known")["total"] == 162
    assert bullpen.optimal(pickle.loads(pickle.dumps(game)))["rules"] == game.rules


def test_the_order_of_rows_and_columns_is_kept():
    cells = [["x", "y", "z"], ["y", "y", "x"]]
    game = Game.from_table(cells, ["b", "a"], ["a", "q", "b"], ending="known", weights=[1, 5])
    assert (game.secrets, game.guesses, game.weights) == (["b", "a"], ["a", "q", "b"], [1, 5])
    assert [[game.replies[reply] for reply in row] for row in game.table] == cells


def test_unnamed_columns_are_secrets_only_in_a_square_table():
    assert Game.from_table(np.eye(3, dtype=bool)).rules["ending"] == "named"
    assert Game.from_table(np.eye(3, 5, dtype=int)).rules["ending"] == "known"


def test_data_frames():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"legs": [2, 4, 4], "says": ["tweet", "woof", "moo"]}, index=["tit", "dog", "cow"])
    assert bullpen.optimal(Game.from_table(frame))["first_guess"] == "says"
    assert Game(attributes=frame, compare={"legs": "order"}).score("dog", "tit") == "HB"
    with pytest.raises(InputError, match="the reply of 'dog' to 'legs' is empty"):
        Game.from_table(frame.assign(legs=[2, None, 4]))


def test_functions_see_names_and_the_tables_own_replies():
    game = Game.from_function(lambda secret, guess: "too low" if guess < secret else "too high", range(1, 8))
    seen = []

    def middle(position):
        seen.append(position.history)
        return position.secrets[len(position.secrets) // 2]

    largest = bullpen.Ranking(lambda sizes, possible: sizes.max(axis=1))
    rows = bullpen.compare(game, [bullpen.Chooser(middle), largest])["strategies"]
    assert [row["total"] for row in rows] == [17, 17]
    assert [("4", "too low"), ("6", "too high")] in seen


def test_replies_that_print_alike_stay_apart():
    game = Game.from_function(lambda secret, guess: [1, "1", "", None][secret], range(4), ["q"])
    assert bullpen.optimal(game)["alike"] == []


def test_a_saved_tree_needs_its_game(tmp_path):
    game = Game.from_function(lambda secret, guess: secret % guess, range(30), [2, 3, 5, 7])
    bullpen.optimal(game, proof=tmp_path / "proof").tree.save(tmp_path / "tree.txt")
    assert bullpen.Tree.load(tmp_path / "tree.txt", game).total == 60
    assert b"no strategy totals less than 60" in subprocess.check_output(
        [bullpen.__path__[0] + "/../../bullpen-check", tmp_path / "proof"])
    with pytest.raises(InputError, match="made with another table"):
        bullpen.Tree.load(tmp_path / "tree.txt", Game.from_function(lambda secret, guess: 0, range(30), [2, 3, 5, 7]))


@pytest.mark.parametrize("make, cause", [
    (lambda: Game.from_table([[1, 2], [3]]), "row 1 of the table has 1 replies"),
    (lambda: Game.from_table(np.zeros(3)), "two axes"),
    (lambda: Game.from_table(np.zeros((0, 3), int)), "has no secret"),
    (lambda: Game.from_table(np.zeros((2, 2)), ["a", "b", "c"]), "there are 3 secrets"),
    (lambda: Game.from_table([[1, float("nan")], [1, 2]]), r"cell \[0, 1\].*is empty"),
    (lambda: Game.from_function(lambda secret, guess: 0, [1, "1"]), "'1' is repeated"),
    (lambda: Game.from_function(lambda secret, guess: [secret], "ab"), "use a tuple"),
    (lambda: Game.from_function(max, range(10**9)), "too large"),
    (lambda: Game.from_table(np.broadcast_to(np.uint8(0), (70_000, 70_000))), "too large"),
])
def test_bad_tables_are_refused(make, cause):
    with pytest.raises(InputError, match=cause):
        make()
