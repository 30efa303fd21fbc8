#!/usr/bin/env bash
# Builds the outside examples against an installed copy and against the source, and runs the packaged program.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/../../scripts/setup.sh"

install_packages dpkg-dev file
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cmake --install "$root/build" --prefix "$scratch/prefix" >/dev/null

run_example() {
  cmake -S "$root/examples/$1" -B "$scratch/$1" -G Ninja -DCMAKE_PREFIX_PATH="$scratch/prefix" --log-level=WARNING >&2
  cmake --build "$scratch/$1" >&2
  "$scratch/$1/$2"
}
run_example own_strategy own_strategy >"$scratch/strategy.txt"
grep knuth "$scratch/strategy.txt"
"$scratch/own_strategy/own_strategy" bulls:4x10 | grep -E '^mine +total +26448 '
run_example own_table own_table | tee "$scratch/table.txt"
grep -qx "hit: total 110" "$scratch/table.txt"
run_example own_game chomp >"$scratch/game.txt"
grep -i first "$scratch/game.txt"

# Each public header opens with a program, whose comments say what it prints.
mkdir "$scratch/headers"
cd "$scratch/headers"
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.22)
project(headers LANGUAGES CXX)
find_package(bullpen REQUIRED)
END
names=(codes piles nim commands)
for name in "${names[@]}"; do
  header=$scratch/prefix/include/bullpen/$name.hpp
  sed -n 's|^//   ||p' "$header" >"$name.cpp"
  echo "add_executable($name $name.cpp)" >>CMakeLists.txt
  echo "target_link_libraries($name PRIVATE $(grep -o -m 1 'bullpen::[a-z]*' "$header"))" >>CMakeLists.txt
done
cmake -S . -B build -G Ninja -DCMAKE_PREFIX_PATH="$scratch/prefix" --log-level=WARNING
cmake --build build
for name in "${names[@]}"; do
  sed -n 's|.*// prints ||p' "$name.cpp" | grep . | diff - <("build/$name")
done

cmake -S "$root/examples/own_game" -B "$root/build-as-subdirectory" -G Ninja --log-level=WARNING \
  -DBULLPEN_CHECKOUT="$root" -DCMAKE_BUILD_TYPE=Release -DBULLPEN_WERROR=ON
cmake --build "$root/build-as-subdirectory" >/dev/null
"$root/build-as-subdirectory/chomp" | cmp - "$scratch/game.txt"

(cd "$root/build" && cpack -B "$scratch/package" >/dev/null)
dpkg-deb --extract "$scratch"/package/*.deb "$scratch/unpacked"
cd "$scratch/unpacked/usr"
bin/bullpen optimal --game mastermind:3x6 --proof "$scratch/proof.txt" >/dev/null
bin/bullpen-check "$scratch/proof.txt" --total 854
bin/bullpen pile ask exam-two-piles
grep -q 'max\\-guesses' share/man/man1/bullpen.1
# shellcheck disable=SC1091
source share/bash-completion/completions/bullpen
COMP_WORDS=(bullpen optimal --max) COMP_CWORD=2
_bullpen
[[ ${COMPREPLY[*]} == --max-guesses ]]
