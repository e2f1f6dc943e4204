/// One renderer for OpenGL ES 3.0, desktop OpenGL 3.3 and WebGL 2. It needs no extensions.
#ifndef JN_ADAPTERS_GL_H
#define JN_ADAPTERS_GL_H

#include "ports/render.h"

typedef struct jn_gl_desc {
    void (*(*find_function)(const char *name))(void); ///< Unused in a browser.
    jn_quality quality; ///< Overrides each frame's quality, unless auto.
    bool low_end_device;
    bool software;  ///< Known to have no GPU. Outside a browser, the renderer can tell for itself.
    bool offscreen; ///< Draw only for `read_pixels`, whatever the size of the window.
    /// Optional, for profiling: called once each pass's commands have been given.
    void (*after_pass)(const char *name);
} jn_gl_desc;

/// Draws with the current context, which must outlive the renderer. Returns NULL; or the cause of
/// failure, which lasts until the next call, and then `port` is unchanged.
const char *jn_create_gl_renderer(const jn_gl_desc *desc, jn_render_port *port);

#endif
