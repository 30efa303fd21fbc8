"""Games, results and trees."""

import gc
import json
import os
import pickle
import subprocess
from pathlib import Path

import numpy as np
import pytest

import bullpen

ROOT = Path(__file__).parents[2]
WORDS = ["кот", "кит", "ток", "рот", "рок", "сок", "сон"]


@pytest.mark.parametrize("options", [
    dict(game="bulls:3x5", history=[("012", "0,1")]),
    dict(game="bulls:2x4", guesses="any", no_leading_zero=True),
    dict(words=WORDS, guess_words=("нос", "сыр"), feedback="wordle"),
    dict(game="mastermind:6x2", feedback="wordle"),
])
def test_the_table_is_the_scores_in_code_order(options):
    game = bullpen.Game(**options)
    assert game.guesses == sorted(game.guesses)
    assert [[game.replies[reply] for reply in row] for row in game.table] == \
        [[game.score(secret, guess) for guess in game.guesses] for secret in game.secrets]


def test_the_table_is_read_only_and_outlives_its_game():
    game = bullpen.Game("mastermind:3x4")
    table, copy = game.table, game.table.copy()
    assert np.shares_memory(table, game.table)
    with pytest.raises(ValueError):
        table.flags.writeable = True
    del game
    gc.collect()
    bullpen.Game("mastermind:3x5").table
    assert (table == copy).all()


def test_a_result_is_the_commands_json():
    result = dict(bullpen.rank(bullpen.Game("mastermind:3x4"), history="112=1,0", guess=["123", "144"]))
    line = "rank --game mastermind:3x4 --history 112=1,0 --guess 123,144 --format json"
    printed = json.loads(subprocess.check_output([ROOT / "build/bullpen", *line.split()]))
    assert {**result, "stats": None} == {**printed, "stats": None}


def test_any_command_runs_with_python_values():
    assert bullpen.run("pile grundy", octal="0.77")["period"] == 12
    assert bullpen.run("pile grundy", subtract=range(1, 4))["period"] == 4
    rows = bullpen.run("sweep", "optimal", "--game", "mastermind:2x{c}", param={"c": range(2, 5)}).to_pandas()
    assert list(rows["c"]) == [2, 3, 4]
    assert bullpen.compare("mastermind:2x3").report().startswith("<!DOCTYPE")


def test_a_tree_is_saved_loaded_and_entered_again(tmp_path):
    game = bullpen.Game(words=WORDS)
    best = bullpen.optimal(game)
    tree = best.tree
    assert sum(len(tree.path(word)) for word in WORDS) == tree.total == best["total"]
    del best
    for name in ("best.txt", "best.json", os.fsdecode(b"\xff.txt")):
        tree.save(tmp_path / name)
        assert bullpen.Tree.load(tmp_path / name, game).path("сон") == tree.path("сон")
    assert bullpen.verify(tree)["valid"] and bullpen.verify(game, tree)["valid"]
    assert bullpen.optimal(game, start_tree=tree)["total"] == tree.total
    assert list(bullpen.compare(game, ["knuth", tree, tree]).trees) == ["knuth", "tree-optimal", "tree-optimal-2"]


def test_a_tree_that_is_not_valid_does_not_load(tmp_path):
    path = tmp_path / "cut.txt"
    bullpen.optimal("mastermind:2x3").tree.save(path)
    assert bullpen.Tree.load(path).total == 21
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:-1]))
    assert not bullpen.verify(path, quiet=True)["valid"]
    with pytest.raises(bullpen.InputError, match="no valid strategy"):
        bullpen.Tree.load(path)


def test_a_game_keeps_its_words(tmp_path, monkeypatch, capsys):
    words = list(WORDS)
    game = bullpen.Game(words=words)
    words.clear()
    assert bullpen.optimal(pickle.loads(pickle.dumps(game)))["secrets"] == len(WORDS)

    monkeypatch.chdir(tmp_path)
    Path("words.txt").write_text("bat\ncat\nbat\nhorse\n")
    game = bullpen.Game(words="words.txt", length=3)
    assert "words.txt" in capsys.readouterr().err
    monkeypatch.chdir("/")
    assert bullpen.optimal(game)["total"] == 3
    assert capsys.readouterr().err == ""
    with pytest.raises(bullpen.InputError, match="overwrite"):
        bullpen.optimal(game, save_tree=tmp_path / "words.txt")


def test_a_result_says_how_to_pickle_it():
    result = bullpen.optimal("mastermind:2x3")
    with pytest.raises(TypeError, match=r"dict\(result\)"):
        pickle.dumps(result)
    assert pickle.loads(pickle.dumps(dict(result)))["total"] == 21


def test_users_text_stays_text_in_a_notebook():
    first = bullpen.Chooser(lambda position: position.secrets[0], name="<i>")
    result = bullpen.compare(bullpen.Game("mastermind:2x3", alphabet="<b>"), first)
    for page in (result._repr_html_(), result.tree._repr_html_()):
        assert "&lt;i&gt;" in page and "<i>" not in page
    assert r"\textless{}i" in result.to_latex()
    assert list(result.to_pandas()["total"]) == [result.tree.total]


@pytest.mark.parametrize("call, cause", [
    (lambda: bullpen.Game("bulls:11x10"), "11"),
    (lambda: bullpen.Game(word=WORDS), "did you mean words="),
    (lambda: bullpen.Game(words=[1, 2]), "list of str"),
    (lambda: bullpen.Game(words="a\0b"), "not plain text"),
    (lambda: bullpen.Game(isograms="no"), "True or False"),
    (lambda: bullpen.Game("mastermind:7x8", memory="1G").table, "memory"),
    (lambda: bullpen.Game().score("1123", "1234"), "the secret"),
    (lambda: bullpen.optimal(7), "takes a bullpen.Game"),
    (lambda: bullpen.optimal(width=True), "width= takes"),
    (lambda: bullpen.optimal("mastermind:2x3", max_guesses=1).tree, "no tree"),
    (lambda: bullpen.suggest(bullpen.Game(history="0123=0,0"), history="4567=2,0"), "has a history"),
    (lambda: bullpen.run("optimum"), "did you mean"),
    (lambda: bullpen.run("optimal", "bulls"), "no place"),
])
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause) as raised:
        call()
    assert raised.type is bullpen.InputError


def test_weights_come_as_a_list_a_dict_or_a_file(tmp_path):
    plain = bullpen.Game("mastermind:3x4")
    listed = [(1, 2, 3, 5, 8)[i % 5] for i in range(64)]
    path = tmp_path / "weights.json"
    path.write_text(json.dumps(dict(zip(plain.secrets, listed))))
    assert bullpen.Game("mastermind:3x4", weights=np.array(listed) / 10).weights == [weight / 10 for weight in listed]
    for weights in (listed, np.array(listed), dict(zip(plain.secrets, listed)), path):
        game = pickle.loads(pickle.dumps(bullpen.Game("mastermind:3x4", weights=weights)))
        assert game.weights == listed
        best = bullpen.optimal(game)
        assert best["cost"] == bullpen.verify(plain, best.tree, weights=weights)["cost"] == 698
    for weights, cause in ((listed[1:], "63 numbers for 64"), ([np.nan] + listed[1:], "'111' has no weight")):
        with pytest.raises(bullpen.InputError, match=cause):
            bullpen.optimal(plain, weights=weights)


def test_a_duel_takes_a_tree_or_a_distribution():
    game = bullpen.Game("mastermind:3x4")
    knuth = bullpen.compare(game, "knuth").tree
    for opponent in ("knuth", knuth, knuth.distribution):
        result = bullpen.optimal(game, objective="duel", against=opponent)
        assert result["wins"] - result["losses"] == 548


def test_a_list_of_weights_goes_with_a_list_of_words():
    words, weights = ["pill", "hill", "mill", "Hill"], [1, 2, 3, 4]
    game = bullpen.Game(words=words, weights=weights)
    assert dict(zip(game.secrets, game.weights)) == {"hill": 6, "mill": 3, "pill": 1}
    assert pickle.loads(pickle.dumps(game)).weights == game.weights
    assert bullpen.suggest(words=words, weights=weights)["guess"] == "hill"
    assert bullpen.suggest(game, weights=[1, 2, 9])["guess"] == "pill"
    assert bullpen.Game(words={"pill", "hill"}, weights=[5, 7]).weights == [5, 7]


def test_a_game_outlives_its_files(tmp_path):
    path = tmp_path / "words.csv"
    path.write_bytes("кот,0.5\nкит,2\n".encode("cp1251"))
    game = bullpen.Game(words=path, weights=path, encoding="CP1251")
    stored = pickle.dumps(game)
    path.write_text("cat,9\ndog,1\n")
    for same in (game, pickle.loads(stored)):
        assert bullpen.optimal(same)["cost"] == 3
    with pytest.raises(bullpen.InputError, match="would overwrite"):
        bullpen.optimal(game, save_tree=path)
