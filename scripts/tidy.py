#!/usr/bin/env python3
"""Runs clang-tidy on the given sources, skipping those that passed before with the same text and headers."""

import hashlib
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from check_includes import all_includes

# From version 22 on, the checks pass over system headers, which halves their time. Each source is compiled alone and
# without precompiled headers, so this is also the build that catches a missing #include.
# The commands are g++'s, and its library's stable_sort uses a function that clang reports as deprecated.
TIDY = ["clang-tidy-22", "-p", "build-separate", "--quiet", "--extra-arg=-std=c++20",
        "--extra-arg=-Wno-unknown-warning-option", "--extra-arg=-Wno-deprecated-declarations"]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "bullpen" / "tidy"


def flags_outside_build(source: Path) -> list[str]:
    """The build has no command for the examples, which are projects of their own, nor by default for MPI."""
    if source.parts[0] != "examples" and source.parent.name != "mpi":
        return []
    mpi = subprocess.check_output(["pkg-config", "--variable=includedir", "mpich"], text=True).strip()
    return ["--", "-I.", "-Iinclude", "-isystem", mpi]


def passes(source: Path, settings: bytes) -> bool:
    digest = hashlib.sha256(settings)
    for path in sorted(all_includes(source)):
        digest.update(bytes(path) + path.read_bytes())
    stamp = CACHE / digest.hexdigest()
    if stamp.exists():
        return True
    run = subprocess.run([*TIDY, source, *flags_outside_build(source)], capture_output=True, text=True, check=False)
    if run.returncode != 0:
        print(run.stdout + run.stderr, flush=True)
        return False
    stamp.touch()
    return True


def main() -> None:
    CACHE.mkdir(parents=True, exist_ok=True)
    version = subprocess.run([TIDY[0], "--version"], capture_output=True, check=True).stdout
    settings = version + " ".join(TIDY).encode() + Path(".clang-tidy").read_bytes()
    sources = [Path(name) for name in sys.argv[1:] if name.endswith(".cpp")]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        failures = list(pool.map(lambda source: passes(source, settings), sources)).count(False)
    sys.exit(f"clang-tidy found faults in {failures} of {len(sources)} sources" if failures else 0)


if __name__ == "__main__":
    main()
