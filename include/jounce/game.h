/// What a game tells the engine about itself.
#ifndef JOUNCE_GAME_H
#define JOUNCE_GAME_H

#include <jounce/component.h>
#include <jounce/input.h>
#include <jounce/save.h>

/// One of a game's named scenes.
typedef struct jn_scene_def {
    /// A name such as "*.level" instead makes `--scene` take the path of any file with that ending.
    const char *name;
    void (*setup)(jn_scene *scene);
    /// A file in the game's assets folder, which `setup` reads with `jn_scene_file`.
    const char *file;
} jn_scene_def;

typedef struct jn_game {
    const char *name;  ///< `JN_GAME` fills this in.
    const char *title; ///< Of the window; by default the name.
    /// For a game of one scene, which is then called "main".
    void (*setup)(jn_scene *scene);
    /// From `JN_SCENES`. The game starts in the first.
    const jn_scene_def *scenes;
    /// From `JN_LIST`. These run in this order in every phase. Others follow, in the order in
    /// which the scene first used them.
    const jn_component *const *components;
    /// From `JN_ACTIONS`; input.h lists the default ones.
    const jn_action *actions;
    /// Whether ticks read `jn_pointer_ray`. Replays then record it.
    bool uses_pointer;
    /// Draws in place of the default loading screen, as a `present` would. See `jn_loading`.
    void (*draw_loading)(jn_scene *scene);
    /// From `JN_SAVE`, for a game that keeps something from one run to the next.
    const jn_save_def *save;
    /// The most that can play together, at one screen or online: up to 16. See players.h.
    int players;
    /// Draws one seat's HUD, as a `present` would and beneath theirs. It is called in each frame
    /// for each seat that is shown or local. Anchors, `jn_hud_size`, `jn_project` and
    /// `jn_camera_pose` then mean that seat's view; and labels and bindings, its player's.
    void (*draw_seat)(jn_scene *scene, int seat);
    /// The address of the relay for online play, such as "wss://relay.example.com". `--relay` and
    /// `jounce run` give another.
    const char *relay;
    /// Draws in place of the engine's lobby, as a `present` would and after theirs. See online.h.
    void (*draw_lobby)(jn_scene *scene);
    /// A hint for `--search`: up to eight pairs of OBJECT FIELD, as in "director Director.score",
    /// whose sum rises as the player gets on.
    const char *progress;
} jn_game;

// clang-format off
#define JN_LIST(...) ((const jn_component *const[]){__VA_ARGS__, NULL})
#define JN_SCENES(...) ((const jn_scene_def[]){__VA_ARGS__, {.name = NULL}})
#define JN_ACTIONS(...) ((const jn_action[]){__VA_ARGS__, {.name = NULL}})
// clang-format on

/// Defines `const jn_game id`, and makes it the game that the program runs. The engine has `main`.
#define JN_GAME(id, ...)             \
    JN_DEFINE_GAME_(id, __VA_ARGS__) \
    __attribute__((weak)) const jn_game *const jn_main_game = &id

extern const jn_game *const jn_main_game;

// The rest is machinery. Only a game of several players names this table, and so links its code.
extern const struct jn_multiplayer jn_multiplayer_;
// clang-format off
#define JN_DEFINE_GAME_(id, ...)                                                  \
    _Pragma("GCC diagnostic push")                                                \
    JN_ALLOW_OVERRIDES_                                                           \
    const jn_game id = {.players = 1, .name = #id, __VA_ARGS__};                  \
    _Pragma("GCC diagnostic pop")                                                 \
    __attribute__((used)) static const void *const id##_multiplayer_ =            \
        __extension__(id.players > 1 ? (const void *)&jn_multiplayer_ : NULL);
// clang-format on

#endif
