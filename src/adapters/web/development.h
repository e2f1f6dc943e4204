/// What library/development.js defines, for development pages alone.
#ifndef JN_ADAPTERS_WEB_DEVELOPMENT_H
#define JN_ADAPTERS_WEB_DEVELOPMENT_H

#include <stddef.h>

/// Hands a piece of text to moment.js. It needs no context.
void jn_web_pass_text(void *context, const char *bytes, size_t size);
/// Ends the game as a trap does, with this message.
_Noreturn void jn_web_trap(const char *message);

#endif
