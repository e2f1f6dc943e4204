/// Particles, which are only for show: ticks start them, and never see them again.
#ifndef JOUNCE_PARTICLES_H
#define JOUNCE_PARTICLES_H

#include <jounce/component.h>

// clang-format off
#define JN_PARTICLE_FIELDS_                                                             \
    float radius;        /* They start anywhere within this distance, */                \
    jn_vec3 velocity;    /* at this velocity, */                                        \
    float spread;        /* plus up to this speed in any direction. */                  \
    float gravity_scale; /* Negative rises, as smoke does. */                           \
    float damping;       /* The share of its speed that one loses, per second. */       \
    float lifetime;      /* The longest; each lives at least 60% of it. */              \
    float size;                                                                         \
    float growth;        /* Its size in the end, as a multiple of that. */              \
    float spin;          /* The fastest that one turns, in radians per second. */       \
    jn_color color;                                                                     \
    jn_color tint;       /* Mixed into its colour as it ages, */                        \
    float tint_amount;   /* by this share in the end. */                                \
    float opacity;       /* It fades out over the last third of its life. */            \
    float glow;                                                                         \
    float softness;      /* From 0, a crisp dot, to 1, a puff. */                       \
    jn_asset image;      /* In place of the dot. */                                     \
    bool additive;       /* It adds light and hides nothing, as fire does. */ \
    int32_t columns;     /* If the image is a sprite sheet, its cells across */         \
    int32_t rows;        /* and down. Each particle plays them once in its life. */     \
    uint32_t view_layers;
// clang-format on
#define JN_PARTICLE_DEFAULTS_                                                                \
    .spread = 2, .lifetime = 1, .size = 0.2f, .growth = 1, .color = {1, 1, 1}, .opacity = 1, \
    .columns = 1, .rows = 1, .view_layers = 1

/// Gives off particles all the time. `velocity` is in its object's own space.
typedef struct jn_particles {
    float rate; ///< Per second; 0 stops it.
    JN_PARTICLE_FIELDS_
} jn_particles;
#define JN_DEFAULTS_jn_particles JN_DEFAULTS_(.rate = 30, JN_PARTICLE_DEFAULTS_)
JN_BUILT_IN_(jn_particles);

typedef struct jn_burst_desc {
    int defaults_;
    jn_vec3 position;
    int32_t count;
    JN_PARTICLE_FIELDS_
} jn_burst_desc;
#define JN_BURST_DEFAULTS .defaults_ = 1, .count = 20, JN_PARTICLE_DEFAULTS_
jn_burst_desc jn_burst_defaults(void);

/// `jn_burst(scene, .position = contact->point, .gravity_scale = 1)` gives off particles once, from
/// a tick or from `present`.
#define jn_burst(scene, ...)                                                               \
    JN_WITH_OPTIONS_(jn_burst_desc, jn_burst_with(scene, &jn_options_), JN_BURST_DEFAULTS, \
                     __VA_ARGS__)
void jn_burst_with(jn_scene *scene, const jn_burst_desc *desc);

#endif
