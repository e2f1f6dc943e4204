/// For `present`: flat pictures and text in the world, for one frame. Walls hide them.
#ifndef JOUNCE_SPRITE_H
#define JOUNCE_SPRITE_H

#include <jounce/component.h>

typedef enum jn_facing {
    JN_FACE_CAMERA,
    JN_FACE_UPRIGHT, ///< Turns towards the camera about the vertical alone, as a tree should.
    JN_FACE_FIXED,   ///< Stands in the world as its `rotation` says, and is read from its +Z side.
} jn_facing;

typedef struct jn_sprite_desc {
    int defaults_;
    jn_vec3 position; ///< Of its middle.
    jn_vec2 size; ///< In metres. A side of 0 follows the image's shape; a negative one flips it.
    jn_facing facing;
    jn_quat rotation; ///< Applied before it turns to the camera.
    jn_asset image;   ///< None gives a dot.
    int32_t columns;  ///< If the image is a sprite sheet, its cells across
    int32_t rows;     ///< and down,
    int32_t cell;     ///< and the one to show, row by row from 0. Past the last it starts again.
    jn_color color;
    float opacity;
    float glow;
    bool additive;
    bool unlit;
    bool pixelated;
    uint32_t view_layers;
} jn_sprite_desc;
#define JN_SPRITE_DEFAULTS                                                            \
    .defaults_ = 1, .size = {0, 1}, .rotation = JN_IDENTITY, .columns = 1, .rows = 1, \
    .color = {1, 1, 1}, .opacity = 1, .view_layers = 1
jn_sprite_desc jn_sprite_defaults(void);

/// `jn_draw_sprite(scene, .position = here, .image = coin, .columns = 8, .cell = turn)`
#define jn_draw_sprite(scene, ...)                                                                 \
    JN_WITH_OPTIONS_(jn_sprite_desc, jn_draw_sprite_with(scene, &jn_options_), JN_SPRITE_DEFAULTS, \
                     __VA_ARGS__)
void jn_draw_sprite_with(jn_scene *scene, const jn_sprite_desc *desc);

typedef struct jn_world_text_desc {
    int defaults_;
    const char *text;
    jn_vec3 position; ///< Of its middle.
    float size;       ///< The height of a line, in metres.
    jn_facing facing;
    jn_quat rotation; ///< Applied before it turns to the camera.
    jn_asset font;    ///< None means the theme's.
    jn_color color;
    float opacity;
    float outline; ///< The opacity of its dark edge.
    uint32_t view_layers;
} jn_world_text_desc;
#define JN_WORLD_TEXT_DEFAULTS                                                               \
    .defaults_ = 1, .size = 0.5f, .rotation = JN_IDENTITY, .color = {1, 1, 1}, .opacity = 1, \
    .outline = 1, .view_layers = 1
jn_world_text_desc jn_world_text_defaults(void);

/// `jn_draw_world_text(scene, .text = "Exit", .position = door)`
#define jn_draw_world_text(scene, ...)                                                 \
    JN_WITH_OPTIONS_(jn_world_text_desc, jn_draw_world_text_with(scene, &jn_options_), \
                     JN_WORLD_TEXT_DEFAULTS, __VA_ARGS__)
void jn_draw_world_text_with(jn_scene *scene, const jn_world_text_desc *desc);

#endif
