"""Pile games as arrays."""

import numpy as np
import pytest

import bullpen


def test_arrays_have_an_axis_for_each_range():
    solved = bullpen.run("pile solve", "wythoff", set={"N": 7}, summary=True)
    losses = np.argwhere(solved.array("winner") == "second").tolist()
    assert losses == [[0, 0], [1, 2], [2, 1], [3, 5], [4, 7], [5, 3], [7, 4]]
    assert solved.array("plies")[3, 5] == 4
    assert solved.array("grundy")[1, :6].tolist() == [1, 2, 0, 4, 5, 3]
    with pytest.raises(bullpen.InputError, match="'winner', 'plies', 'grundy'"):
        solved.array("score")


def test_arrays_agree_with_the_rows():
    solved = bullpen.run("pile solve", "partizan-subtraction")
    for name in ("class", "winner", "plies"):
        assert solved.array(name).tolist() == [row[name] for row in solved["positions"]]


def test_arrays_by_heap_go_on_past_the_proof():
    leads = bullpen.run("pile grundy", subtract=[5, 7], scoring=True, up_to=999).array("score")
    assert leads.shape == (1000,)
    assert leads[:14].tolist() == [0, 0, 0, 0, 0, 5, 5, 7, 7, 7, 7, 7, 2, 2]
    assert (leads[24:-14] == leads[38:]).all()
    assert "".join(bullpen.run("pile grundy", left=[1, 4], right=[2, 10]).array("class")[:6]) == "PLNPLN"
