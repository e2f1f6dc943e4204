#!/usr/bin/env bash
# audit.sh SOURCE_DIR CC: the audit allows what is the same on every target, and for the rest of the
# C library says what to use.
# shellcheck source=tests/commands/support.sh
. "$(dirname "$0")/support.sh"
source_dir=$1
cc=$2

# audit LAYER FLAGS STATEMENTS
audit() {
  printf '#include <%s.h>\n' ctype errno math stdio stdlib string >planted.c
  printf 'void f(volatile float *x, volatile double *d, volatile int *n, char *s, int *i, int (*by)(const void *, const void *)) {\n%s\n}\n' "$3" >>planted.c
  # shellcheck disable=SC2086 # FLAGS are several words.
  "$cc" -w $2 -c planted.c
  cmake -DNM=nm -DLAYER="$1" -DOBJECTS=planted.o -DSOURCES=planted.c -P "$source_dir/cmake/Audit.cmake"
}

exact='*n = lroundf(*x); *n = llround(*d); *n = lrintf(*x); *x = rintf(*x); *d = nearbyint(*d);
  *x = remainderf(*x, *x); *x = modff(*x, (float *)i); *x = frexpf(*x, i); *x = ldexpf(*x, *n);
  *x = nextafterf(*x, *x); *x = fdimf(*x, *x); *n = fpclassify(*x); *n = isinf(*x); *n = labs(*n);
  *n = div(*n, *n).rem; *n = isdigit(*n); *n = toupper(*n); *n = atoi(s); *d = atof(s);
  *x = strtof(s, 0); *n = errno; *n = sscanf(s, "%d", i); sprintf(s, "%d", *n); strcat(s, s + 9);
  strncat(s, s + 9, *n); *n = !strpbrk(s, s + 9); *n = __builtin_popcount(*n); qsort(s, *n, 1, by);
  *n = !bsearch(i, s, *n, 1, by); if (!*n) abort();'
for flags in '-O0 -fno-builtin' '-O2 -D_FORTIFY_SOURCE=2'; do
  expect 0 '' audit rules "$flags -Dqsort=jn_qsort_" "$exact"
  expect 0 '' audit game "$flags -Dqsort=jn_qsort_" "$exact"'
    printf("%d", *n); fputc(*n, stderr); fflush(stdout); free(strdup(s));'
done

expect 1 '' audit rules '-O0 -fno-builtin' '*x = fminf(*x, *x); *d = fmax(*d, *d); *x = fmaf(*x, *x, *x);
  *x = sinf(*x); *d = atan2(*d, *d); *x = atanf(*x); *x = powf(*x, *x); *x = hypotf(*x, *x);
  *x = log2f(*x); *x = tanhf(*x); *d = floorl(*d); *n = rand(); qsort(s, *n, 1, by); strtok(s, s);
  *n = !fopen(s, s); *n = !getenv(s); *n = !malloc(*n); puts(s);
  long time(void *), mine(void); *n = time(0) + mine(); exit(0);'
mv output refusals
while read -r symbol way_on; do
  expect 0 '' grep -E "(uses|calls) $symbol, .*\\. .*$way_on" refusals
done <<'END'
fminf Use jn_min
fmax Use jn_max
fmaf a \* b \+ c
sinf Use jn_sin$
atan2 Use jn_atan2$
atanf Use jn_atan2\(x, 1\)
powf Use jn_pow$
hypotf Use sqrtf
log2f Use jn_log
tanhf with jn_exp
floorl Use double
rand Use jn_random
qsort makes stable
strtok Use strcspn
fopen jn_read_asset
getenv jn_saved
malloc fixed array
puts print it in the game
time Use jn_time
exit jn_switch_scene
mine list its file
END
