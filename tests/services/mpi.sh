#!/usr/bin/env bash
# --shard auto under the launchers of MPICH and Open MPI, as docs/clusters.md starts them.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/../../scripts/setup.sh"
# shellcheck source=tests/services/cluster.bash
source "$root/tests/services/cluster.bash"
install_packages mpich openmpi-bin iproute2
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

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
check_launcher MPICH mpiexec.mpich -launcher fork -iface lo
check_launcher "Open MPI 4" mpiexec.openmpi --oversubscribe --mca oob_tcp_if_include lo \
  --mca orte_abort_on_non_zero_status 0
if [[ -x $version_5/bin/mpiexec ]]; then
  check_launcher "Open MPI 5" "$version_5/bin/mpiexec" --oversubscribe --runtime-options error-nonzero-status=false
else
  echo "mpi: Open MPI 5 is not tested, for want of micromamba"
fi
