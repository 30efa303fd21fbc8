#!/usr/bin/env bash
# --memory holds to within 30 MB, at any number of threads. A run may also be refused at once.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/../../scripts/setup.sh"
install_packages time
peak=$(mktemp)
trap 'rm -f "$peak"' EXIT

while read -r megabytes outcome line; do
  for threads in 1 32; do
    code=0
    # shellcheck disable=SC2086 # the line is several words
    /usr/bin/time --quiet --format %M --output "$peak" "$root/build/bullpen" $line --memory "${megabytes}M" \
      --threads "$threads" --time-limit 2 --quiet >/dev/null 2>&1 || code=$?
    used=$(($(<"$peak") / 1024))
    echo "$used of $megabytes MB, $threads threads, exit code $code: $line"
    ((used <= megabytes + 30))
    if [[ $outcome == runs ]]; then ((code == 0 || code == 3)); else ((code == 2)); fi
  done
done <<'END'
200 refused compare --game mastermind:7x8 --strategy entropy
300 runs compare --game mastermind:7x8 --strategy entropy
200 refused optimal --game mastermind:7x8
800 runs optimal --game mastermind:7x8
20 runs optimal --game mastermind:5x8
1 runs optimal --game bulls:4x11
100 runs optimal --words system --length 10 --feedback wordle
30 runs compare --game bulls:4x11 --regret
50 runs pile grundy --subtract 1,100000000
50 runs pile solve wythoff --set N=9000 --summary
END

# The deepest recursion that is allowed must fit the stack.
"$root/build/bullpen" optimal --game bulls:7x7 --feedback jotto --width 1 --quiet 2>"$peak" || (($? == 2))
grep "too deep" "$peak"
