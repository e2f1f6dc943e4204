/// Every name that the game takes from its models. Both face +Z, as glTF's do. The weapon is scaled
/// to fit the hand, and a trooper's colliders are measured from its head.
#ifndef MODELS_H
#define MODELS_H

static const struct {
    const char *level, *weapon, *trooper;    ///< Files.
    const char *idle, *run, *aim;            ///< The trooper's clips,
    const char *chest, *head, *arm, *muzzle; ///< its nodes,
    const char *hidden[8];                   ///< and up to 7 that it should not show.
} models = {
    .level = "level.glb",
    .weapon = "blaster.glb",
    .trooper = "trooper.glb",
    .idle = "Idle",
    .run = "Run",
    .aim = "Aim",
    .chest = "chest",
    .head = "head",
    .arm = "arm.R",
    .muzzle = "muzzle",
    .hidden = {0},
};

#endif
