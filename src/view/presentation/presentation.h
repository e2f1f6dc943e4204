/// What the parts of presentation share. They read the simulation, and never write it.
#ifndef JN_VIEW_PRESENTATION_H
#define JN_VIEW_PRESENTATION_H

#include "sim/effects/log.h"
#include "sim/world/pools.h"

/// Wraps the simulation, whose own code therefore has no way to these parts.
typedef struct jn_presentation {
    jn_scene scene;
    /// Someone is watching these ticks for the first time, so their sounds, particles and saves are
    /// performed. It is false while seeking, fast-forwarding or running headless.
    bool live;
    struct jn_stage *stage;
    struct jn_controls *controls;
    struct jn_hud *hud;
    struct jn_mixer *mixer;     ///< NULL until the game first makes a sound.
    struct jn_players *players; ///< NULL in a game of one player.
    /// The seat of each player at this machine, or -1. Offline, each has the seat of their number.
    int8_t local_seats[JN_MAX_PLAYERS];
    void (*draw_lobby)(jn_scene *scene); ///< The engine's; NULL unless the run can go online.
} jn_presentation;

static inline jn_presentation *jn_presentation_of(const jn_scene *scene) {
    return (jn_presentation *)scene;
}

static inline struct jn_stage *jn_stage_of(const jn_scene *scene) {
    return jn_presentation_of(scene)->stage;
}

static inline struct jn_controls *jn_controls_of(const jn_scene *scene) {
    return jn_presentation_of(scene)->controls;
}

static inline struct jn_hud *jn_hud_of(const jn_scene *scene) {
    return jn_presentation_of(scene)->hud;
}

static inline struct jn_mixer *jn_mixer_of(const jn_scene *scene) {
    return jn_presentation_of(scene)->mixer;
}

/// How a built-in component is drawn or heard. Either part may be NULL.
typedef struct jn_presenter {
    /// As the `present` of a game's own component.
    void (*present)(jn_scene *scene, jn_object self, const void *data);
    /// Adds what the component shows to the view that is being culled. False if memory runs out.
    bool (*place)(jn_scene *scene, const jn_object_data *object, const void *data);
} jn_presenter;

static inline const jn_presenter *jn_presenter_of(const jn_pool *pool) {
    return pool->desc.built_in_ ? pool->desc.built_in_->presenter : NULL;
}

/// How a kind of effect is performed.
struct jn_performer {
    const char *call; ///< The public function that logs it, for errors.
    bool is_setting;  ///< It lasts, so it is performed even when the run is not live.
    /// If a rollback only moves it to a nearby tick, it goes on as it began.
    bool may_shift;
    void (*perform)(jn_scene *scene, const jn_effect *effect, const void *data);
    /// Fades out an effect that a rollback has taken back. A kind without this cannot be taken
    /// back, and so waits until its tick is confirmed.
    void (*cancel)(jn_scene *scene, uint64_t key);
};

#endif
