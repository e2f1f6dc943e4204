/// What a game calls when it is compiled with the undefined-behaviour sanitizer, under GCC or
/// Clang. It stands in for the compilers' own runtime library, which users may not have installed.
#include <stdint.h>
#include <stdio.h>

/// The start of each handler's first argument.
typedef struct Location {
    const char *file;
    uint32_t line;
    uint32_t column;
} Location;

static void report(Location *location, const char *fault) {
    if (location->column == UINT32_MAX) return;
    location->column = UINT32_MAX; // Once is enough.
    fprintf(stderr, "\nnot portable: %s:%u: %s\n", location->file, location->line, fault);
}

/// The operands are not used, but in wasm a call must match its function's type.
#define HANDLER(name, operands, fault)                         \
    void __ubsan_handle_##name(Location *location, operands) { \
        report(location, fault);                               \
    }
#define ONE __attribute__((unused)) uintptr_t first
#define TWO ONE, __attribute__((unused)) uintptr_t second

#define TOO_LARGE                                                                                \
    "signed arithmetic overflows. Use uint32_t, which wraps, or int64_t. A long has 32 bits in " \
    "wasm"

HANDLER(add_overflow, TWO, TOO_LARGE)
HANDLER(sub_overflow, TWO, TOO_LARGE)
HANDLER(mul_overflow, TWO, TOO_LARGE)
HANDLER(negate_overflow, ONE, TOO_LARGE)
HANDLER(divrem_overflow, TWO, "an integer is divided by zero, or the lowest one by -1")
HANDLER(shift_out_of_bounds, TWO,
        "a shift is negative, or as wide as its type. Mask the count, or "
        "shift a uint64_t. A long has 32 bits in wasm")
HANDLER(float_cast_overflow, ONE,
        "a float does not fit the integer type that it is converted to. Clamp it first; to wrap a "
        "negative one, write (uint32_t)(int32_t)x")
