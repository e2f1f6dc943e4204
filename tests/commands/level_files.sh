#!/usr/bin/env bash
# level_files.sh JELLY LEVEL: a level is the same however it is saved, and its mistakes are listed.
# shellcheck source=tests/commands/support.sh
. "$(dirname "$0")/support.sh"
jelly=$1
level=$2

# played SED_SCRIPT: the state after some play in a changed copy, less the names and the texts.
played() {
  LC_ALL=C sed -E "$1" "$level" >copy.level
  "$jelly" --headless --scene copy.level --monkey 2 --ticks 240 --fields 2>/dev/null |
    grep -aivE 'name|title|text' | sed 's/"[^"]*"//' | cksum
}

original=$(played '')
[[ $(played 's/$/\r/') == "$original" ]]
[[ $(played '1s/^/\xef\xbb\xbf/') == "$original" ]]
[[ $(played '/"/!s/ +/\t/g') == "$original" ]]
[[ $(played 's/.*/\U&/') == "$original" ]]
[[ $(played 's/(name|opens) /\1 дверь門/') == "$original" ]]
[[ $(played 's/mass 3 /mass 2 /') != "$original" ]]

sed 's/opens race/opens rcae/; s/at -3\.5/at -3,5/; s/mass 12$/mass 40/' "$level" >bad.level
for cause in '"-3,5" has a comma' 'did you mean "race"' 'no plate opens' 'exit needs mass 40'; do
  expect 2 "bad.level:[0-9]+: .*$cause" "$jelly" --scene bad.level --headless --ticks 0
done
expect 0 '' "$jelly" --scene "$level" --headless --ticks 0

# A replay still passes once its level has been moved and renamed.
cp "$level" here.level
expect 0 '' "$jelly" --headless --scene here.level --monkey 2 --ticks 600 --record moved.replay
mkdir elsewhere && mv here.level elsewhere/there.level
sed -i 's|^scene .*|scene elsewhere/there.level|' moved.replay
expect 0 '' "$jelly" --headless --replay moved.replay
