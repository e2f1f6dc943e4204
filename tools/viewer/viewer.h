/// The game that `jounce view` runs: one model on a turntable.
#ifndef JOUNCE_VIEWER_H
#define JOUNCE_VIEWER_H

#include <jounce.h>

enum { REST_POSE = -1 };

typedef struct ViewerClip {
    const char *name;
    float duration;
} ViewerClip;

typedef struct ViewerSettings {
    const char *path;
    const ViewerClip *clips;
    uint32_t clip_count;
    uint32_t triangles;
    jn_vec3 min; ///< At rest.
    jn_vec3 max;
    float lowest; ///< Where the floor goes.
    int32_t clip; ///< Or `REST_POSE`.
    float time;
    float yaw;
    float pitch;
    bool still; ///< For a screenshot: nothing moves, and there are no controls.
} ViewerSettings;

/// The program that runs the game defines these, and fills them in before it starts.
extern ViewerSettings viewer_settings;
extern const jn_game viewer;

#endif
