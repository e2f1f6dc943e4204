#!/usr/bin/env bash
# portability.sh SOURCE_DIR CC: the check of portability names the lines that differ between targets,
# and passes those that only look as if they might.
# shellcheck source=tests/commands/support.sh
. "$(dirname "$0")/support.sh"
scripts=$1/cmake/portability
cc=$2

cat >settings.cmake <<END
set(CC "$cc")
set(FOLDER "$PWD/check")
set(GAME_DIR "$PWD")
set(SOURCES game.c)
END
mkdir check rules
echo 'typedef unsigned long Seed;' >rules/seed.h

# check STATEMENTS: as lines 6 on of a program that prints `result` as a game prints its hash.
check() {
  cat >game.c <<END
#include <math.h>
#include <stdint.h>
#include <stdio.h>
${include:-}
int main(int count, char **words) { volatile int one = count > 0; uint32_t result = 0; /* long; " */
$1
    printf("{\\n  \\"hash\\": \\"%x\\"\\n}\\n", result); }
END
  "$cc" -w game.c -lm -o game
  cmake -DSETTINGS=settings.cmake -P "$scripts/Compile.cmake"
  "$cc" check/checked.o -lm -o checked
  cmake -DGAME="$PWD/game" -DCHECKED="$PWD/checked" -DFOLDER="$PWD/check" -P "$scripts/Play.cmake"
}

# said PATTERN: the last command printed this too.
said() {
  mv output last
  expect 0 '' grep -Eq -- "$1" last
  mv last output
}

expect 1 'game\.c:6: a float does not fit' check 'result = (uint32_t)floorf(-21.5f * one);
    result += (uint8_t)(300.0f * one);
    result += (int64_t)(1e30 * one);
    result += (int)(NAN * one);
    result += (long)(3e9 * one);
    result += (int)lroundf(3e9f * one);
    result += 1U << 32 * one;
    result += 1UL << 40 * one;
    result += INT32_MAX + one;
    result += 100000L * one * 100000;'
for line in 7 8 9 10 11; do said "game\\.c:$line: a float does not fit"; done
for line in 12 13; do said "game\\.c:$line: a shift"; done
for line in 14 15; do said "game\\.c:$line: signed arithmetic overflows"; done

expect 1 'game\.c:7$' check '
    unsigned long seed = 4000000000U; result = seed * 1103515245 % 1000;'
expect 1 'game\.c:6$' check 'size_t index = one - 1; result = (index - 1) % 7;'
include='#include "rules/seed.h"' expect 1 'rules/seed\.h:1$' check 'result = (Seed)-one / 3 >> 20;'
if [[ $(uname -m) == x86_64 ]]; then
  expect 1 'game\.c:6$' check 'long double sum = one; sum += 1e-25; result = sum > 1;'
fi

expect 0 '' check 'long score = -5 * one; unsigned long int seed = 4000000000UL; char text[80];
    long long wide = 1LL << 40 * one; long unsigned int mask = 0xffL; size_t size = sizeof text;
    int length = snprintf(text, size, "a long %ld %5lu %zu %lld %c", score, seed, size, wide, '"'\"'"');
    for (size_t i = length; i-- > 0;) result = result * 31 + text[i];
    result += (seed * 1103515245 & mask) + lroundf(-2.5f * one) + (1 << 31 * one);
    result += (uint32_t)(int32_t)floorf(-21.5f * one) + (uint32_t)(-0.5f * one);'
mv output last
expect 1 '' grep . last

# Code that cannot be narrowed still builds, says so, and has its other lines checked.
pointer='unsigned long address = (unsigned long)words; result = (char **)address == words;'
expect 0 'Not fully checked' check "$pointer"
expect 1 'game\.c:6: a shift' check "$pointer result >>= 32 * one;"
