#!/usr/bin/env bash
# Every kind of benchmark still runs to its end. No time is judged, and the largest cases are left out.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/../../scripts/setup.sh"

for source in "$root"/bench/*_bench.cpp; do
  name=$(basename "$source" .cpp)
  "$root/build/$name" --benchmark_min_time=0.001 --benchmark_filter='-parallelism/(bulls:4x12|mastermind)|31623' >/dev/null 2>&1
  echo "$name runs"
done
