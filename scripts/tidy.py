#!/usr/bin/env python3
"""Runs clang-tidy on the given sources, and checks that each compiles alone. What passed before is skipped.

Most of the time goes to reading the standard library's headers. So clang-tidy reads the unity build's batches, and the
compiler, which unlike clang-tidy gains from it, reads a precompiled header.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from check_includes import all_includes

BUILD = Path("build-lint")
PRECOMPILED = BUILD / "common_headers.pch"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "bullpen" / "tidy"
# From version 22 on, the checks pass over system headers, which halves their time.
TIDY, COMPILER = "clang-tidy-22", "clang++-22"
# The commands are g++'s, and its library's stable_sort uses a function that clang reports as deprecated. The other
# flags make one precompiled header fit all sources.
FLAGS = ["-Wno-unknown-warning-option", "-Wno-deprecated-declarations", "-std=c++20", "-O0", "-fPIC", "-DNDEBUG",
         "-DFMT_SHARED"]


class Check(NamedTuple):
    command: list[str]
    sources: list[Path]


def checks_of(file: Path, flags: list[str]) -> list[Check]:
    is_batch = file.parent.name == "Unity"
    names = re.findall(r'#include "(.+)"', file.read_text(encoding="utf-8")) if is_batch else [file]
    sources = [Path(os.path.relpath(name)) for name in names]
    alone = [COMPILER, *flags, *FLAGS, "-include-pch", str(PRECOMPILED), "-fsyntax-only"]
    return [Check([TIDY, "--quiet", str(file), "--", *flags, *FLAGS], sources),
            *(Check([*alone, str(source)], [source]) for source in sources if is_batch)]


def all_checks(sources: set[Path]) -> list[Check]:
    checks: list[Check] = []
    for entry in json.loads((BUILD / "compile_commands.json").read_text(encoding="utf-8")):
        words = shlex.split(entry["command"])
        checks += checks_of(Path(entry["file"]), words[1:words.index("-o")])
    # The build has no command for the examples, which are projects of their own, nor by default for MPI and fuzzing.
    mpi = subprocess.check_output(["pkg-config", "--variable=includedir", "mpich"], text=True).strip()
    for source in sorted(sources.difference(*(check.sources for check in checks))):
        checks += checks_of(source, ["-I.", "-Iinclude", "-isystem", mpi])
    return checks


def passes(check: Check, settings: bytes) -> bool:
    digest = hashlib.sha256(settings + " ".join(check.command).encode())
    for path in sorted({path for source in check.sources for path in all_includes(source)}):
        digest.update(bytes(path) + path.read_bytes())
    stamp = CACHE / digest.hexdigest()
    if stamp.exists():
        return True
    run = subprocess.run(check.command, capture_output=True, text=True, check=False)
    if run.returncode != 0:
        print(run.stdout + run.stderr, flush=True)
        return False
    stamp.touch()
    return True


def main() -> None:
    CACHE.mkdir(parents=True, exist_ok=True)
    subprocess.run([COMPILER, *FLAGS, "-fpch-instantiate-templates", "-Wno-pragma-once-outside-header", "-x",
                    "c++-header", "cmake/common_headers.hpp", "-o", PRECOMPILED], check=True)
    settings = subprocess.check_output([TIDY, "--version"]) + Path(".clang-tidy").read_bytes()
    checks = all_checks({Path(name) for name in sys.argv[1:] if name.endswith(".cpp")})
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        failures = list(pool.map(lambda check: passes(check, settings), checks)).count(False)
    sys.exit(f"{failures} of {len(checks)} runs of clang-tidy and clang found faults" if failures else 0)


if __name__ == "__main__":
    main()
