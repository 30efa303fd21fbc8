#!/usr/bin/env bash
# --shard auto and bullpen-mpi under MPICH and Open MPI, as docs/clusters.md starts them.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/../../scripts/setup.sh"
# shellcheck source=tests/services/cluster.bash
source "$root/tests/services/cluster.bash"
install_packages mpich libmpich-dev openmpi-bin libopenmpi-dev iproute2 python3
# Debian 12 has Open MPI 4 only.
version_5=${XDG_CACHE_HOME:-$HOME/.cache}/bullpen/open-mpi-5
if [[ ! -x $version_5/bin/mpiexec ]] && command -v micromamba >/dev/null; then
  micromamba create --yes --quiet --prefix "$version_5" --channel conda-forge 'openmpi=5' >&2
fi
enter_private_network

bullpen=$root/build/bullpen
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

# One rank gets a job that fails at once, and ends with 1 long before the others.
sweep=(--param "n=-1,150001,150002" -- pile grundy --octal 0.06 --up-to "{n}")
"$bullpen" sweep --quiet --out whole.csv "${sweep[@]}" || (($? == 1))

check_launcher() {
  local name=$1
  shift
  rm -f part-* merged.*
  timeout 120 "$@" -n 3 "$bullpen" sweep --quiet --shard auto --out "part-{shard}.jsonl" "${sweep[@]}" || (($? == 1))
  "$bullpen" merge part-{0,1,2}.jsonl --out merged.csv || (($? == 1))
  expect_same_rows merged.csv whole.csv
  # The ranks divide the machine's cores.
  timeout 120 "$@" -n 3 "$bullpen" score 1 2 --format json >ranks.json
  [[ $(grep -c "\"threads\": \(1\|$(($(nproc) / 3))\)}" ranks.json) == 3 ]]
  echo "mpi: three ranks under $name gave the rows of the whole sweep"
}

"$bullpen" optimal --quiet --game mastermind:4x9 --save-tree alone.txt >/dev/null

check_search() {
  local name=$1 program=./bullpen-$1 launch=(timeout 300 "${@:2}") quiet=(--quiet --format json)
  build_with_mpi "$name"
  rm -f run.ckpt
  "${launch[@]}" -n 3 "$program" optimal "${quiet[@]}" --game mastermind:4x8 --threads 2 --proof run.proof >run.json
  expect_shared_total run.json 20471 3
  "$root/build/bullpen-check" run.proof --total 20471
  "${launch[@]}" -n 2 "$program" rank "${quiet[@]}" --game mastermind:4x8 --top 2 >run.json
  expect_shared_total run.json 20471 2

  "${launch[@]}" -n 2 "$program" optimal "${quiet[@]}" --game mastermind:4x7 --ending known >run.json
  expect_shared_total run.json "$("$bullpen" optimal --game mastermind:4x7 --ending known | awk '$1 == "total" {print $2}')" 2
  "${launch[@]}" -n 2 "$program" optimal "${quiet[@]}" --table "$root/examples/instruments.csv" | grep -q '"total": 45,'

  # Every rank is killed once some work is saved, and another number of them goes on.
  local resumable=(optimal "${quiet[@]}" --game mastermind:4x9 --checkpoint run.ckpt --checkpoint-every 0.1) ranks
  # shellcheck disable=SC2016
  "${launch[@]}" -n 4 sh -c 'echo $$ >>"$0.pids"; exec "$0" "$@"' "$program" "${resumable[@]}" >killed.log 2>&1 &
  until (($(stat -c %s run.ckpt 2>/dev/null || echo 0) > 100000)); do
    kill -0 $!
    sleep 0.01
  done
  mapfile -t ranks <"$program.pids"
  kill -KILL "${ranks[@]}" 2>/dev/null || true
  wait $! && echo "mpi: the search ended before it was killed" >&2 && exit 1
  "${launch[@]}" -n 3 "$program" "${resumable[@]}" --save-tree shared.txt >run.json
  expect_shared_total run.json 34666 3
  cmp shared.txt alone.txt

  "${launch[@]}" -n 3 "$program" optimal "${quiet[@]}" --game mastermind:5x7 --time-limit 1 >run.json 2>stop.log || (($? == 3))
  grep -q '"partial": true' run.json
  "${launch[@]}" -n 3 "$program" optimal --game nonesuch 2>error.log || (($? == 2))
  [[ $(grep -c '^bullpen: ' error.log) == 1 ]]
  printf 'bull\ncows\n' | "${launch[@]}" -n 2 "$program" optimal --words /dev/stdin >/dev/null 2>error.log || (($? == 1))
  grep -q '^bullpen: rank 1: ' error.log
  cp "$program" other && echo >>other
  "${launch[@]}" -n 1 "$program" optimal : -n 1 ./other optimal >/dev/null 2>error.log || (($? == 1))
  grep -q '^bullpen: rank 1: it is another build' error.log
  echo "mpi: ranks of $name shared a search, a ranking and a checkpoint"
}

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
mpich=(mpiexec.mpich -launcher fork -iface lo)
open_mpi=(mpiexec.openmpi --oversubscribe --mca oob_tcp_if_include lo)
check_search mpich "${mpich[@]}"
check_search openmpi "${open_mpi[@]}"
timeout 120 "${open_mpi[@]}" --map-by node --bind-to none -n 1 ./bullpen-openmpi optimal --game bulls:2x4 --format json >run.json
grep -q "\"threads\": $("$bullpen" score 1 2 --format json | grep -oP '"threads": \K[0-9]+')}" run.json
timeout 120 "${open_mpi[@]}" -n 2 ./bullpen-mpich optimal 2>error.log || (($? == 2))
grep -q "MPI does not join them" error.log

check_launcher MPICH "${mpich[@]}"
check_launcher "Open MPI 4" "${open_mpi[@]}" --mca orte_abort_on_non_zero_status 0
if [[ -x $version_5/bin/mpiexec ]]; then
  check_launcher "Open MPI 5" "$version_5/bin/mpiexec" --oversubscribe --runtime-options error-nonzero-status=false
else
  echo "mpi: Open MPI 5 is not tested, for want of micromamba"
fi
