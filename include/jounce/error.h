/// Misuse is refused: the call changes nothing, returns zero, and reports a named error, in
/// every build. A running game prints it; a headless run also fails.
#ifndef JOUNCE_ERROR_H
#define JOUNCE_ERROR_H

#include <jounce/value.h>

typedef struct jn_scene jn_scene;

typedef enum jn_error_code {
    JN_OK,
    JN_ERR_STALE_OBJECT,      ///< The handle is none, or its object was destroyed.
    JN_ERR_STALE_HANDLE,      ///< The same, for a buffer, a geometry or an asset.
    JN_ERR_MISSING_COMPONENT, ///< The object lacks a component that the call or a sibling needs.
    JN_ERR_DUPLICATE_COMPONENT,
    JN_ERR_NOT_FINITE,   ///< NaN or infinity.
    JN_ERR_BAD_VALUE,    ///< A value outside its range, such as a negative size.
    JN_ERR_PARENT_CYCLE, ///< An object would be its own ancestor.
    JN_ERR_READ_ONLY,    ///< `present` tried to change the simulation.
    JN_ERR_WRONG_PHASE,  ///< The call belongs elsewhere, such as drawing outside `present`.
    JN_ERR_UNKNOWN_NAME, ///< No such action, scene, clip or bone.
    JN_ERR_LIMIT,        ///< One of the limits in docs/limits.md.
    JN_ERR_OUT_OF_MEMORY,
    JN_ERR_NO_PHYSICS, ///< The game was built without physics.
    JN_ERR_BAD_FILE,   ///< A file is missing, or has a mistake in it.
    JN_ERR_BAD_ASSET,  ///< The same, for an asset. The game goes on, with a placeholder.
} jn_error_code;

typedef struct jn_error {
    jn_error_code code;
    const char *message; ///< "JN_ERR_NAME: function: cause". It lasts until the next error.
} jn_error;

/// The first error since the last call, or `JN_OK`. For tests and tools: errors are not part of
/// the simulation, so a tick must not depend on them.
jn_error jn_take_error(jn_scene *scene);

/// For a library that is built on the engine: reports its own caller's misuse as the engine would,
/// under the name of its function `call`. Returns false.
bool jn_refuse(jn_scene *scene, jn_error_code code, const char *call, const char *format, ...)
    JN_PRINTF_(4);

/// Reports a mistake in one of the game's own files, as "path:line: cause". While a scene is
/// being set up this stops the game, with exit status 2. A `line` of 0 is left out.
void jn_reject_file(jn_scene *scene, const char *path, int line, const char *format, ...)
    JN_PRINTF_(4);

#endif
