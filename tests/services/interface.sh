#!/usr/bin/env bash
# Holds every command's flags and JSON fields against those that each release had.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/../../scripts/setup.sh"
cd "$root"

for recorded in tests/data/stored/interface-*.txt; do
  python3 tests/services/interface.py build "$recorded"
done
