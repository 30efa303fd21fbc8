#!/usr/bin/env bash
# Runs the tests with assertions, AddressSanitizer and UBSan. It builds with clang, which tries that compiler too.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/../../scripts/setup.sh"
cd "$root"

install_packages "${build_packages[@]}" python3 clang-19 libclang-rt-19-dev
cmake --preset sanitize --log-level=WARNING -DCMAKE_CXX_COMPILER=clang++-19 -DBULLPEN_WERROR=ON
cmake --build --preset sanitize
ctest --preset sanitize --no-tests=error --parallel "$(nproc)"
