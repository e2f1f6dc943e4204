# Fails if code that runs in ticks could behave differently from one run or platform to the next:
# if it includes a header, calls a function or keeps a variable that its LAYER does not allow.
#
#   cmake -DNM=nm -DLAYER=core|rules|game|bridge -DOBJECTS=a.o;b.o [-DSOURCES=a.c;b.c] -P Audit.cmake
cmake_minimum_required(VERSION 3.25)

set(standard_headers
  "assert|ctype|errno|float|inttypes|limits|math|stdalign|stdarg|stdbool|stddef|stdint|stdio|stdlib|string")
set(public_includes "<(${standard_headers}|jounce|jounce/[a-z]+)\\.h>")
set(from_compiler "_GLOBAL_OFFSET_TABLE_|__stack_chk_fail|__stack_chk_guard|__assert_fail")
set(strings "(__)?(mem(chr|cmp|cpy|move|set)|bcmp|str(chr|cmp|cpy|cspn|len|ncmp|ncpy|rchr|spn|str)|v?snprintf)(_chk)?")
set(exact_maths "(sqrt|fabs|floor|ceil|round|trunc|fmod|copysign)f?|abs")
set(own_maths "jn_(sqrt|a?sin|a?cos|tan|atan2|exp|log|pow|wrap_angle|vec3_.*|quat_.*)")
set(rounding_maths
  "(a?(sin|cos|tan)h?|atan2|sincos|exp|exp2|exp10|expm1|log|log2|log10|log1p|pow|cbrt|hypot|erfc?|[lt]gamma)[fl]?")
set(pure "${from_compiler}|${strings}|${exact_maths}")

# The rest of the C library that gives the same results everywhere, under the names that glibc's
# headers and the compilers give it.
string(JOIN "|" exact_library
  "(l?lround|l?l?rint|nearbyint|remainder|modf|frexp|ldexp|scalbn|logb|nextafter|fdim)f?|l?labs|l?l?div"
  "__(fpclassify|isnan|isinf|finite|signbit)f?|is(nan|inf)f?"
  "(__)?(strn?cat|stpn?cpy|strnlen|strpbrk|strn?casecmp|strtok_r|memrchr|v?sprintf)(_chk)?"
  "(__isoc(99|23)_)?(v?sscanf|strto(f|d|u?ll?))|ato(f|i|ll?)|__errno_location"
  "is(alnum|alpha|blank|cntrl|digit|graph|lower|print|punct|space|upper|xdigit)|to(lower|upper)"
  "__ctype_(b|tolower|toupper)_loc|bsearch|jn_qsort_|abort"
  "__(popcount|parity|clz|ctz|ffs|bswap)[sd]i2|__(u?div|u?mod|mul)ti3|__u?divmodti4")
set(heap "malloc|calloc|realloc|aligned_alloc|free|strn?dup")
set(printing "(__)?v?f?printf(_chk)?|f?puts|f?putc|putchar|fwrite|fflush|stderr|stdout")

# Pairs of refused symbols and what to do instead. The first match counts.
set(ways_on
  "fmin[fl]?" "Targets differ on which zero is the lesser. Use jn_min, or a < b ? a : b"
  "fmax[fl]?" "Targets differ on which zero is the greater. Use jn_max, or a > b ? a : b"
  "fma[fl]?" "Write a * b + c"
  "remquo[fl]?" "Use remainderf, and roundf for the quotient"
  "ilogb[fl]?" "Use frexpf or logbf"
  "nan[fl]?" "Use NAN"
  "sincos[fl]?" "Use jn_sin and jn_cos"
  "(a?sin|a?cos|tan|atan2|exp|log|pow)[fl]?" "Use jn_@NAME@"
  "atan[fl]?" "Use jn_atan2(x, 1)"
  "hypot[fl]?" "Use sqrtf(x * x + y * y)"
  "cbrt[fl]?" "Use copysignf(jn_pow(fabsf(x), 1.0f / 3), x)"
  "exp(2|10)[fl]?|__powi[sd]f2" "Use jn_pow"
  "log(2|10)[fl]?" "Use jn_log(x) / jn_log(base)"
  "${rounding_maths}" "Write it with jn_exp, jn_log and sqrtf"
  "(${exact_maths}|l?lround|l?l?rint|nearbyint|remainder|modf|frexp|ldexp)l|strtold|__[a-z]+[tx]f[a-z0-9]*"
  "A long double has a different precision on each target. Use double"
  "__(mul|div)[sd]c3|c(abs|arg|exp|sqrt)f?" "Write complex arithmetic out, with jn_vec2"
  "s?rand(om)?|rand_r|[dlms]rand48|getrandom|getentropy|arc4random.*"
  "Use jn_random or jn_random_int, whose seed is the scene's"
  "time|clock|clock_gettime|gettimeofday|timespec_get|difftime|(local|gm|mk|strf)time(_r)?"
  "Use jn_time or jn_tick"
  "u?sleep|nanosleep" "Use a timer: jn_after or jn_every"
  "qsort(_[rs])?" "Call plain qsort, which jounce_add_game makes stable"
  "strtok" "It keeps state outside the scene. Use strcspn or strtok_r"
  "strcoll|strxfrm|setlocale|localeconv" "Locales differ between players. Use strcmp and snprintf"
  "strerror|perror" "Its text differs between targets. Print errno's number"
  "(__isoc(99|23)_)?f?scanf|f?getc|getchar|fgets|stdin" "Read input with jn_pressed, and files with jn_read_asset"
  "f?open(64)?|f?close|f?read|write|fseek|ftell|feof|ferror|rewind|remove|rename|getline"
  "Read files with jn_read_asset, and keep data with jn_saved and jn_write_save"
  "getenv|system" "Take settings from jn_saved, or from the scene's name and seed"
  "exit|_Exit|atexit" "The engine ends the program. Use jn_switch_scene, or abort for a bug"
  "_?setjmp|_?_?longjmp(_chk)?|signal|raise" "Return from the callback instead"
  "(pthread|thrd|mtx|cnd)_.*" "A tick runs on one thread. Spread long work over several ticks"
  "${heap}" "Rules are pure. Use a fixed array, or take the memory as an argument"
  "${printing}" "Rules are pure. Return the value, and print it in the game or in a test"
  "jn_.*" "Rules cannot see the scene. Call it in the game, and pass the result in the event")

function(find_way_on symbol)
  string(REGEX REPLACE "[fl]$" "" NAME "${symbol}")
  while(ways_on)
    list(POP_FRONT ways_on pattern way_on)
    if(symbol MATCHES "^(${pattern})$")
      string(CONFIGURE "${way_on}" way_on @ONLY)
      return(PROPAGATE way_on)
    endif()
  endwhile()
  set(way_on "If it is your own, list its file in jounce_add_game. NO_AUDIT there turns this check off" PARENT_SCOPE)
endfunction()

if(LAYER STREQUAL "core")
  set(allowed_symbols "${pure}|malloc|calloc|realloc|free|qsort")
  set(allowed_includes "${public_includes}|\"(base|sim|view|run|ports)/[a-z0-9_/]+\\.h\"")
elseif(LAYER STREQUAL "rules")
  set(allowed_symbols "${pure}|${exact_library}|${own_maths}")
  set(allowed_includes "<(${standard_headers}|jounce/value)\\.h>|\"(rules/)?[A-Za-z0-9_]+\\.h\"")
elseif(LAYER STREQUAL "game")
  set(allowed_symbols "${pure}|${exact_library}|jn_.*|${heap}|${printing}")
elseif(NOT LAYER STREQUAL "bridge")
  message(FATAL_ERROR "Unknown LAYER \"${LAYER}\"")
endif()

set(faults)

function(check_includes who allowed)
  foreach(file IN LISTS ARGN)
    file(STRINGS "${file}" includes REGEX "^[ \t]*#[ \t]*include")
    foreach(line IN LISTS includes)
      if(NOT line MATCHES "include[ \t]*(${allowed})")
        list(APPEND faults "${file}: ${who} may not have ${line}")
      endif()
    endforeach()
  endforeach()
  set(faults "${faults}" PARENT_SCOPE)
endfunction()

if(allowed_includes)
  set(files ${SOURCES})
  foreach(source IN LISTS SOURCES)
    get_filename_component(folder "${source}" ABSOLUTE)
    get_filename_component(folder "${folder}" DIRECTORY)
    file(GLOB headers "${folder}/*.h")
    list(APPEND files ${headers})
  endforeach()
  list(REMOVE_DUPLICATES files)
  check_includes("${LAYER} code" "${allowed_includes}" ${files})
endif()
if(LAYER STREQUAL "core")
  set(root "${CMAKE_CURRENT_LIST_DIR}/..")
  file(GLOB_RECURSE headers "${root}/include/*.h" "${root}/src/ports/*.h")
  check_includes("a port or a public header" "${public_includes}|\"ports/[a-z_]+\\.h\"" ${headers})
endif()

set(defined)
set(wanted)
foreach(object IN LISTS OBJECTS)
  execute_process(COMMAND "${NM}" --format=sysv "${object}" OUTPUT_VARIABLE table
                  COMMAND_ERROR_IS_FATAL ANY)
  get_filename_component(file "${object}" NAME_WLE)
  string(REGEX MATCHALL "\n[^|\n]+\\|[^\n]*" rows "${table}")
  foreach(row IN LISTS rows)
    string(REGEX MATCH "\n([^| ]+) *\\|[^|]*\\| *([^| ]+) *\\|.*\\|([^|]*)$" _ "${row}")
    set(symbol "${CMAKE_MATCH_1}")
    set(class "${CMAKE_MATCH_2}")
    set(section "${CMAKE_MATCH_3}")
    if(class STREQUAL "U")
      list(APPEND wanted "${file}:${symbol}")
    elseif(LAYER STREQUAL "bridge")
      if(symbol MATCHES "^(${rounding_maths})$" AND class MATCHES "[A-Z]")
        list(APPEND faults "${file}: defines ${symbol} for the whole program")
      endif()
    elseif(section MATCHES "^(\\.t?data|\\.t?bss|\\*COM\\*)" AND NOT section MATCHES "\\.rel\\.ro"
           AND NOT symbol MATCHES "^(__compound_literal|\\.compoundliteral)")
      list(APPEND faults "${file}: ${symbol} is a variable outside the scene. Make it a field, or const")
    else()
      list(APPEND defined "${symbol}")
    endif()
  endforeach()
endforeach()
if(NOT wanted AND NOT defined)
  message(FATAL_ERROR "No symbols were read from \"${OBJECTS}\"")
endif()

foreach(use IN LISTS wanted)
  string(REGEX MATCH "^(.*):([^:]+)$" _ "${use}")
  set(file "${CMAKE_MATCH_1}")
  set(symbol "${CMAKE_MATCH_2}")
  if(symbol MATCHES "^(${rounding_maths})$")
    find_way_on(${symbol})
    list(APPEND faults "${file}: calls ${symbol}, which differs between platforms. ${way_on}")
  elseif(allowed_symbols AND NOT symbol IN_LIST defined AND NOT symbol MATCHES "^(${allowed_symbols})$")
    set(fault "${file}: uses ${symbol}, which ${LAYER} code may not")
    if(LAYER MATCHES "^(rules|game)$")
      find_way_on(${symbol})
      string(APPEND fault ". ${way_on}")
    endif()
    list(APPEND faults "${fault}")
  endif()
endforeach()

if(faults)
  list(JOIN faults "\n " faults)
  message(FATAL_ERROR " ${faults}")
endif()
