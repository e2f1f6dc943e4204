/// A platformer about a cube that gains and sheds mass. Collect drops until the exit lets you in.
#include "level/level.h"
#include "play/machines.h"

static const jn_action actions[] = {
    {"move_x",
     {JN_KEY_D, JN_KEY_RIGHT, JN_PAD_LEFT_X, JN_PAD_RIGHT},
     {JN_KEY_A, JN_KEY_LEFT, JN_PAD_LEFT}},
    {"move_y",
     {JN_KEY_W, JN_KEY_UP, JN_PAD_LEFT_Y, JN_PAD_UP},
     {JN_KEY_S, JN_KEY_DOWN, JN_PAD_DOWN}},
    {"look_x", {JN_KEY_E, JN_MOUSE_DRAG_X, JN_PAD_RIGHT_X}, {JN_KEY_Q}},
    {.name = "look_y", .controls = {JN_MOUSE_DRAG_Y, JN_PAD_RIGHT_Y}},
    {.name = "jump", .controls = {JN_KEY_SPACE, JN_PAD_SOUTH}},
    {.name = "shed", .controls = {JN_KEY_F, JN_KEY_X, JN_PAD_WEST}},
    {.name = "pause", .controls = {JN_KEY_ESCAPE, JN_KEY_P, JN_PAD_START}},
    {.name = "away", .controls = {JN_FOCUS_LOST}},
    // Menus send the rest.
    {.name = "menu"},
    {.name = "level"},
    {.name = "music"},
    {.name = "effects"},
    {.name = "quality"},
    {.name = "reduced_motion"},
    {.name = "ghost"},
    {.name = "bindings"},
    {.name = NULL},
};

static const Profile new_profile = {.settings = {.music = 0.6f, .effects = 0.8f, .ghost = true}};

// Machines and the camera go first, so that the director steers from where they now are.
JN_GAME(jelly, .title = "Jelly Cube", .actions = actions,
        .save = JN_SAVE(Profile, .defaults = &new_profile, .version = 1, .merge = merge_profiles),
        .components = JN_LIST(&Flow_component, &Shuttle_component, &Crate_component,
                              &Plate_component, &Door_component, &Brittle_component,
                              &Seesaw_component, &Stray_component, &Orbit_component,
                              &Director_component),
        .scenes = JN_SCENES({"title", set_up_title, "levels/title.level"},
                            {"level-1", set_up_level, "levels/level-1.level"},
                            {"level-2", set_up_level, "levels/level-2.level"},
                            {"level-3", set_up_level, "levels/level-3.level"},
                            {"level-4", set_up_level, "levels/level-4.level"},
                            {"level-5", set_up_level, "levels/level-5.level"},
                            {"level-6", set_up_level, "levels/level-6.level"},

                            {.name = "*.level", .setup = set_up_level}));
