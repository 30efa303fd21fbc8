"""The caller's side of a job: it answers questions, shows progress, and lets signals through."""

import atexit
import sys
import time
from collections.abc import Callable

from . import _native
from ._texts import encoded

SECONDS_BETWEEN_SIGNALS = 0.05
_running: set[_native.Job] = set()


class ProgressLine:
    """Rewrites one line where somebody watches, and adds a line now and then to a log."""

    def __init__(self) -> None:
        self._rewrites = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        self._due = time.monotonic() + 1
        self._width = 0

    def __call__(self, text: str) -> None:
        if time.monotonic() < self._due or sys.stderr is None:
            return
        self._due = time.monotonic() + (0.2 if self._rewrites else 30)
        print(f"\r{text:<{self._width}}" if self._rewrites else f"{text}\n", end="", file=sys.stderr, flush=True)
        self._width = len(text) if self._rewrites else 0

    def clear(self) -> None:
        if self._width:
            print(f"\r{'':<{self._width}}\r", end="", file=sys.stderr, flush=True)


def _stop(job: _native.Job) -> None:
    job.stop()
    while job.is_running():
        job.wait(SECONDS_BETWEEN_SIGNALS)


@atexit.register
def _stop_all() -> None:
    """A daemon thread's job would otherwise outlive the library's own data."""
    for job in list(_running):
        _stop(job)


def finish(job: _native.Job, answer: Callable[[_native.Question], int | str] | None,
           progress: Callable[[str], object] | None) -> _native.Result:
    """Runs the job. Whatever is raised meanwhile stops it first, so that it saves its checkpoint."""
    shown = ""
    try:
        _running.add(job)
        job.start()
        while job.is_running():
            job.wait(SECONDS_BETWEEN_SIGNALS)
            if answer is not None and (question := job.question()):
                guess = answer(question)
                job.answer(encoded("a guess", guess) if isinstance(guess, str) else guess)
            if progress is not None and (text := job.progress()) != shown:
                progress(shown := text)
    finally:
        _stop(job)
        _running.discard(job)
    return job.take_result()
