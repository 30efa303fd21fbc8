"""Signals, threads and progress. The long game takes hours, so a call that ignores a stop meets the timeout."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import bullpen

LONG = "mastermind:5x8"


def python(code, **options):
    return subprocess.Popen([sys.executable, "-c", "import bullpen\n" + code], text=True, **options)


def test_ctrl_c_stops_a_search_that_shows_progress_and_keeps_its_checkpoint(tmp_path):
    checkpoint = tmp_path / "run.ckpt"
    with python(f"bullpen.optimal('{LONG}', checkpoint='{checkpoint}')", stderr=subprocess.PIPE,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as child:
        try:
            next(line for line in child.stderr if "tree" in line or "best total" in line)
            child.send_signal(signal.SIGINT)
            assert "KeyboardInterrupt" in child.communicate(timeout=60)[1]
        finally:
            child.kill()
    assert checkpoint.read_bytes().startswith(b"bullpen checkpoint")


def test_ctrl_c_stops_the_search_of_a_position():
    code = f"""
import os, signal, threading
position = bullpen.Game('{LONG}').start
threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
position.least_total()
"""
    with python(code, stderr=subprocess.PIPE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as child:
        try:
            assert "KeyboardInterrupt" in child.communicate(timeout=60)[1]
        finally:
            child.kill()


def test_the_interpreter_may_end_while_a_thread_searches():
    code = f"""
import threading
started = threading.Event()
threading.Thread(target=lambda: bullpen.optimal('{LONG}', progress=lambda text: started.set()), daemon=True).start()
started.wait()
"""
    with python(code) as child:
        try:
            assert child.wait(timeout=60) == 0
        finally:
            child.kill()


def test_an_exception_of_the_progress_function_stops_the_call():
    def refuse(text):
        raise LookupError(text)

    with pytest.raises(LookupError):
        bullpen.rank(LONG, progress=refuse)


def test_a_time_limit_gives_a_partial_result():
    result = bullpen.optimal(LONG, time_limit=0.2, quiet=True)
    assert result["partial"] and result.exit_code == 3
    assert repr(result).startswith("Incomplete") and "Incomplete" in result._repr_html_()


def test_threads_share_a_game():
    game = bullpen.Game("mastermind:4x5")
    strategies = ["optimal", bullpen.Ranking(lambda sizes, possible: sizes.max(axis=1))]

    def totals(threads):
        return [row["total"] for row in bullpen.compare(game, strategies, threads=threads)["strategies"]]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(totals, [1, 2, 3] * 3)) == [totals(1)] * 9


def test_a_forked_child_has_worker_threads():
    script = """
import multiprocessing, os, bullpen

def threads_used(_):
    seen = []
    def first(position):
        seen.append(len(os.listdir("/proc/self/task")))
        return position.secrets[0]
    bullpen.compare("mastermind:4x6", ["optimal", bullpen.Chooser(first)], threads=4)
    return max(seen)

bullpen.optimal("mastermind:4x6", threads=4)
with multiprocessing.get_context("fork").Pool(4, maxtasksperchild=1) as pool:
    print(min(pool.map(threads_used, range(4), 1)))
"""
    # The caller's thread and the job's are always there.
    assert int(subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout) > 2
