/// Stand-ins for the ports, which record what they are given and play back what a test scripts.
#ifndef JN_ADAPTERS_FAKE_H
#define JN_ADAPTERS_FAKE_H

#include <jounce/test.h>

#include "ports/audio.h"
#include "ports/physics.h"
#include "ports/render.h"
#include "ports/spool.h"
#include "ports/storage.h"
#include "ports/window.h"

// The physics is `jn_fake_physics`, which holds up to 4096 bodies, and whose queries find nothing.

/// Has the next step report a touch. False if 256 are waiting already.
bool jn_fake_touch(jn_physics_world *world, const jn_physics_touch *touch);
/// Has the next step report that the owner's body went non-finite.
void jn_fake_break(jn_physics_world *world, jn_object owner);
/// What the port was last told about the owner's body; NULL if there is none.
const jn_physics_settings *jn_fake_settings(const jn_physics_world *world, jn_object owner);
uint32_t jn_fake_joint_count(const jn_physics_world *world);

/// All zero is ready to use.
typedef struct jn_fake_renderer {
    uint32_t frames;
    uint32_t compiling; ///< For a test to set.
    // The rest is of the last frame.
    int width;
    int height;
    jn_render_savings savings;
    uint32_t upcoming_count;  ///< Of the batches that it was asked to prepare for.
    jn_render_camera camera;  ///< Of the topmost view.
    jn_render_instance *seen; ///< The instances in any view.
    uint32_t seen_count;
    uint32_t batch_count; ///< Of those.
    uint32_t line_count;
    char *text;
} jn_fake_renderer;

jn_render_port jn_fake_render_port(jn_fake_renderer *renderer);
/// NULL if the last frame did not show the object.
const jn_render_instance *jn_fake_seen(const jn_fake_renderer *renderer, jn_object object);

/// `run` only keeps the listener, which the test then calls as a player and a screen would.
typedef struct jn_fake_window {
    jn_window_listener listener;
    double now;
    jn_window_state state; ///< For a test to set.
} jn_fake_window;

jn_window_port jn_fake_window_port(jn_fake_window *window);

/// Plays its queue for as long as each poll says has passed. Free `samples` in the end.
typedef struct jn_fake_audio {
    uint32_t rate;  ///< A test sets this; 0 is no device.
    float *samples; ///< All that was ever queued: left and right in turn.
    uint32_t frames;
    uint32_t capacity;
    uint32_t block;  ///< If a test sets this, the device takes that many frames at a time.
    double played;   ///< In frames.
    double unplayed; ///< The frames that have passed since it took the last block.
    uint32_t polls;
    uint32_t dry_spells;
} jn_fake_audio;

jn_audio_port jn_fake_audio_port(jn_fake_audio *audio);

/// All zero is ready to use. It owns its texts, and has room for one backup.
typedef struct jn_fake_storage {
    char *text;
    char *backup;
    char backup_ending[32];
    const char *refusal; ///< While a test sets this, every write fails with it.
    uint32_t writes;     ///< Of the save itself, with success.
    uint32_t refused;
} jn_fake_storage;

jn_storage_port jn_fake_storage_port(jn_fake_storage *storage);
void jn_empty_fake_storage(jn_fake_storage *storage);

/// It borrows its bytes, and is full once they are used up.
typedef struct jn_fake_spool {
    char *bytes;
    size_t capacity;
} jn_fake_spool;

jn_spool_port jn_fake_spool_port(jn_fake_spool *spool);

#endif
