#!/usr/bin/env bash
# Every kind of page in headless Chromium. With an argument, also saves the README's picture there.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/../../scripts/setup.sh"
install_packages chromium chromium-driver python3-selenium poppler-utils fonts-dejavu-core graphviz

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
bullpen() { "$root/build/bullpen" --quiet "$@" >/dev/null; }

bullpen compare --bot "python3 '$root/examples/bot.py'" --report "$folder/bulls.html"
printf '0,0.125\n1,0.25\n2,0.5\n' >"$folder/weights.csv"
bullpen compare --game bulls:1x3 --weights "$folder/weights.csv" --strategy simple --report "$folder/weighted.html"
markup="$folder/<img src=x onerror=document.title='ran'>.txt"
bullpen optimal --game mastermind:3x4 --alphabet '<i>&' --first '<i>' --save-tree "$markup"
bullpen compare --tree "$markup" --report "$folder/markup.html"
printf 'n,is <i>,q\n"""a""","<i>x y",1\nb,"<i>x y",1\nc,"<i>x y",2\nd,z,3\ne,z,4\n' >"$folder/table.csv"
bullpen compare --table "$folder/table.csv" --strategy simple --report "$folder/table.html"

# Debian's Python, which is the one that sees python3-selenium.
/usr/bin/python3 -B "$root/tests/services/report_test.py" "$folder" "$@"
PATH=$root/build:$PATH /usr/bin/python3 -B "$root/tests/services/pages_test.py" "$folder"
echo "report: the pages work in Chromium"
