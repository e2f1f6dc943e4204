/// What code that is compiled with -fsanitize=null calls in place of using a NULL pointer, which in
/// wasm would read or write the stack's far end.
#undef NDEBUG // With it, <assert.h> may leave out __assert_fail.
#include <assert.h>
#include <stdint.h>

/// The start of the handler's first argument.
typedef struct Location {
    const char *file;
    uint32_t line;
} Location;

// NOLINTNEXTLINE(bugprone-reserved-identifier): the compiler chooses the name.
void __ubsan_handle_type_mismatch_v1(const Location *location, uintptr_t pointer) {
    (void)pointer;
    __assert_fail("a NULL pointer is used", location->file, (int)location->line, "");
}
