#!/usr/bin/env bash
# Every kind of benchmark still runs to its end. No time is judged, and the largest cases are left out.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/../../scripts/setup.sh"

for source in "$root"/bench/*_bench.cpp; do
  name=$(basename "$source" .cpp)
  report=$("$root/build/$name" --benchmark_min_time=0.001 --benchmark_filter='-parallelism/(bulls:4x12|mastermind)|31623')
  # A benchmark that finds a wrong result says so, but ends with code 0.
  if grep 'ERROR OCCURRED' <<<"$report"; then exit 1; fi
  echo "$name runs"
done
