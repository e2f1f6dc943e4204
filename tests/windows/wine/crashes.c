/// A game that crashes at its third jump, in the way that its scene's name says.
#include <jounce.h>

#include <stdlib.h>
#include <string.h>
#include <windows.h>

JN_STRUCT(Fuse, (int, jumps));

static int recurse(int depth) {
    volatile char frame[1024] = {0};
    return depth < 0 ? 0 : recurse(depth + 1) + frame[depth % 1024];
}

/// Windows moves a guard page down the stack, and reports an overflow while a handler still has
/// room. Wine does the same once there is such a page, but starts without one.
static int overflow(void) {
    DWORD before;
    VirtualProtect((char *)__builtin_frame_address(0) - (1 << 20), 1, PAGE_READWRITE | PAGE_GUARD,
                   &before);
    return recurse(0);
}

static void fuse_update(jn_scene *scene, jn_object self, Fuse *fuse) {
    (void)self;
    if (!jn_pressed(scene, "jump") || ++fuse->jumps < 3) return;
    const char *way = jn_scene_name(scene);
    int *volatile nowhere = NULL;
    if (strcmp(way, "null") == 0) *nowhere = 1; // NOLINT(clang-analyzer-core.NullDereference)
    if (strcmp(way, "overflow") == 0) fuse->jumps = overflow();
    if (strcmp(way, "abort") == 0) abort();
    __builtin_trap(); // As a panic in Rapier does.
}
JN_COMPONENT(Fuse, .update = fuse_update);

static void setup(jn_scene *scene) {
    jn_add(scene, jn_spawn(scene), Fuse);
}

JN_GAME(crashes, .scenes = JN_SCENES({"null", .setup = setup}, {"overflow", .setup = setup},
                                     {"abort", .setup = setup}, {"trap", .setup = setup}));
