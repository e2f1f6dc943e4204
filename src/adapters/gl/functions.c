#include "adapters/gl/functions.h"

#ifdef __EMSCRIPTEN__

bool jn_gl_find_functions(const jn_gl_desc *desc) {
    (void)desc;
    return true;
}

#else

typedef void (*Function)(void);

jn_gl_function_table jn_gl_functions;

static Function find(const jn_gl_desc *desc, const char *name, bool *complete) {
    Function function = desc->find_function(name);
    if (!function) *complete = false;
    return function;
}

bool jn_gl_find_functions(const jn_gl_desc *desc) {
    bool complete = true;
#define FIND(name) GL(name) = (__typeof__(GL(name)))find(desc, "gl" #name, &complete);
    JN_GL_FUNCTIONS(FIND)
    bool has_essentials = complete;
    FIND(InvalidateFramebuffer)
#undef FIND
    return has_essentials;
}

#endif
