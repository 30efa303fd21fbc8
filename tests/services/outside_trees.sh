#!/usr/bin/env bash
# Published trees, word lists and tables, which are not part of this repository. BULLPEN_OUTSIDE names their folder.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/../../scripts/setup.sh"
install_packages wamerican

# expect EXIT_CODE TEXT ARGUMENT...
expect() {
  local code=0 result
  result=$("$root/build/bullpen" --time-limit 60 --quiet --format json "${@:3}" 2>/dev/null) || code=$?
  [[ $code == "$1" && $result == *"$2"* ]] && return 0
  printf 'bullpen %s\ngave exit code %s, not %s with %s:\n%s\n' "${*:3}" "$code" "$1" "$2" "$result" >&2
  exit 1
}

isograms=(--words system --length 4 --isograms)
expect 0 '"bulls": 2, "cows": 1' score HEAT TEAL "${isograms[@]}"
expect 0 '"name": "entropy"' compare "${isograms[@]}"

outside=${BULLPEN_OUTSIDE:-$root/../shared/outside}
if [[ ! -d $outside ]]; then
  echo "outside trees: skipped, for there is no $outside"
  exit 0
fi
cd "$outside"

# expect_tree TOTAL DISTRIBUTION FILE OPTION...
expect_tree() {
  expect 0 "\"total\": $1, " compare --strategy none --tree "trees/$3" "${@:4}"
  expect 0 "\"distribution\": [${2// /, }]" verify "trees/$3" "${@:4}"
}

wordle=(--words words/wordlist_orig_hidden --guess-words words/wordlist_orig_all --feedback wordle)
expect_tree 26274 "1 7 62 726 2385 1769 90" slovesnov-avgBullsCows.paths.txt
expect_tree 26484 "1 3 39 610 2452 1885 50" slovesnov-crushBullsCows.paths.txt
expect_tree 5801 "1 6 62 533 694" p4c6r-knuth.txt --game mastermind:4x6
expect_tree 5625 "1 8 86 656 544 1" p4c6r-koyama-1.txt --game mastermind:4x6
expect_tree 7920 "0 78 1225 971 41" salet.easy.origwords.tree "${wordle[@]}"
expect_tree 8122 "0 131 1062 952 154 16" salet.hard.origwordlist.tree "${wordle[@]}" --guesses hard
expect 1 '"valid": false' verify trees/salet.hard.origwordlist.tree "${wordle[@]}" --guesses consistent
for entry in 3354 2562 4135; do
  expect 1 "($entry)" verify trees/p4c6r-neuwirth.txt --game mastermind:4x6
done

russian=(compare --strategy simple --words words/russian_nouns.txt --length 5)
expect 0 '"secrets": 3482' "${russian[@]}"
expect 0 '"secrets": 3473' "${russian[@]}" --merge-letters ё=е
expect 0 '"total": 492, "lower_bound": 492, "worst": 6' optimal --table tables/zoo.csv --objective worst
expect 0 '"total": 425, "lower_bound": 425, "worst": 4' optimal --attributes tables/loldle.csv --objective worst --compare \
  "$(printf '%s=skip,' rank entropy expected_remaining)$(printf '%s=overlap,' positions species range_type regions)release_year=order"
expect 0 '"total": 809, ' optimal --attributes <(awk -F, 'NR == 1 || $2 <= 2' tables/squirdle.csv) \
  --compare generation=order,height=order,weight=order
expect 0 '"status": "optimal"' optimal --attributes tables/squirdle.csv --objective worst \
  --compare generation=order,height=order,weight=order
echo "outside trees: all give their published figures"
