/// What code that is compiled with -fsanitize=null calls in place of using a NULL pointer, which in
/// wasm would read or write the stack's far end.
#include <assert.h>
#include <stdint.h>

/// The start of the handler's first argument.
typedef struct Location {
    const char *file;
    uint32_t line;
} Location;

// <assert.h> leaves this out of a build with NDEBUG.
_Noreturn void __assert_fail(const char *text, const char *file, int line, const char *function);

void __ubsan_handle_type_mismatch_v1(const Location *location, uintptr_t pointer) {
    (void)pointer;
    __assert_fail("a NULL pointer is used", location->file, (int)location->line, "");
}
