/// The engine's limits. docs/limits.md states them for users.
#ifndef JN_SIM_LIMITS_H
#define JN_SIM_LIMITS_H

enum {
    JN_SLOT_BITS = 20,
    JN_MAX_OBJECTS = 1000000,
    JN_MAX_DEPTH = 64,
    JN_MAX_TAGS = 64,
    JN_MAX_COMPONENT_TYPES = 128,
    JN_MAX_SUBSYSTEMS = 8,
    JN_BLOCK_SLOTS = 64,
    JN_MAX_COLLIDERS = 1024,
    JN_MAX_ACTIONS = 64,
    JN_SHARED_SAVE_SIZE = 128,
    JN_MAX_VERTICES = 1000000,
    JN_MAX_INDICES = 6000000,
    JN_MAX_BUFFERS = 65536,
    JN_MAX_GEOMETRIES = 65536,
    JN_MAX_ASSETS = 4096,
    JN_MAX_PARTICLES = 16384,
    JN_MAX_SHEET_SIDE = 256,
    JN_MAX_DECALS = 2048,
    JN_MAX_TRAIL_PIECES = 16384,
    JN_MAX_VIEWS = 32,
    JN_MAX_RENDER_TEXTURE_SIDE = 2048,
    JN_MAX_LOAD_SLICES = 1000000,
    JN_MAX_BUFFER_BYTES = 256 << 20,
    JN_MAX_SCENE_FILE_BYTES = 16 << 20,
    JN_SCENE_NAME_SIZE = 512,
    JN_MAX_TICKS_PER_FRAME = 5,
};

_Static_assert(JN_MAX_OBJECTS < 1 << JN_SLOT_BITS && JN_MAX_BUFFERS <= 1 << JN_SLOT_BITS,
               "a slot fits in a handle");
_Static_assert(JN_MAX_TAGS <= 64 && JN_MAX_ACTIONS <= 64, "each has a bit of a uint64_t");

#define JN_MAX_COORDINATE 1e6f
#define JN_MIN_SIZE 1e-3f
#define JN_MAX_SIZE 1e5f
#define JN_MAX_SCALE 1e4f
#define JN_MIN_MASS 1e-4f
#define JN_MAX_MASS 1e9f
#define JN_MAX_SPEED 1e4f
#define JN_MAX_FORCE 1e12f
#define JN_MAX_TIMER_SECONDS 1e6f

#endif
