/// Shapes as the engine handles them, whether for a mesh, a collider or a query.
#ifndef JN_SIM_SHAPES_H
#define JN_SIM_SHAPES_H

#include "ports/surface.h"
#include "sim/world/limits.h"
#include "sim/world/subsystem.h"

typedef struct jn_shape_def {
    JN_SHAPE_FIELDS_
} jn_shape_def;

/// Initialisers that copy the shape fields of any struct that has them.
#define JN_SHAPE_FROM(source)                                                     \
    .shape = (source)->shape, .size = (source)->size, .radius = (source)->radius, \
    .height = (source)->height, .rounding = (source)->rounding, .geometry = (source)->geometry
#define JN_SHAPE_OF(source) (&(const jn_shape_def){JN_SHAPE_FROM(source)})

/// The rows that those fields have in a field table.
#define JN_SHAPE_ROWS                                                                        \
    (jn_shape, shape), (jn_vec3, size), (float, radius), (float, height), (float, rounding), \
        (jn_geometry, geometry)
JN_DESCRIBE_ENUM_(jn_shape, JN_BOX, JN_SPHERE, JN_CAPSULE, JN_CYLINDER, JN_CONE, JN_PLANE, JN_TORUS,
                  JN_TRIANGLES, JN_HULL);

bool jn_check_shape(jn_scene *scene, const jn_shape_def *def);

static inline bool jn_uses_geometry(jn_shape shape) {
    return shape == JN_TRIANGLES || shape == JN_HULL;
}

/// A game's vertices. They are replaced and never changed, so snapshots share them.
typedef struct jn_shared_geometry {
    uint32_t references;
    jn_vec3 extent;        ///< How far the vertices reach from the origin along each axis.
    uint64_t shape_digest; ///< Of the positions and indices, which are all that a tick can use.
    uint32_t columns;      ///< Of a height field; otherwise 0.
    jn_render_geometry mesh;
    const struct jn_asset_data *model; ///< The model that the vertices come from, or NULL. They are
                                       ///< empty until it has loaded.
} jn_shared_geometry;

/// A place in the scene's list. Each time that it is freed, its id goes up by `JN_MAX_GEOMETRIES`.
typedef struct jn_geometry_slot {
    uint32_t id;
    jn_shared_geometry *geometry; ///< NULL while the slot is free.
} jn_geometry_slot;

extern const jn_member_ops jn_geometry_list_ops;

// clang-format off
JN_STATE(jn_geometries,
    JN_CUSTOM(JN_ARRAY(jn_geometry_slot), list, jn_geometry_list_ops),
    JN_HASHED_LIST(uint32_t, free_slots),
    JN_DERIVED_MAP(by_model)); // From a model's address to its geometry's id.
// clang-format on

extern const jn_subsystem jn_geometry_subsystem;

/// NULL if the scene has made none.
static inline jn_geometries *jn_geometries_of(const jn_sim *sim) {
    return jn_find_subsystem(sim, &jn_geometry_subsystem);
}

/// None if the scene has made no geometry of that model.
jn_geometry jn_find_model_geometry(const jn_sim *sim, const struct jn_asset_data *model);

bool jn_check_geometry(jn_scene *scene, jn_geometry geometry);

/// For these two, the handle must have been checked.
static inline jn_geometry_slot *jn_geometry_slot_of(const jn_sim *sim, jn_geometry geometry) {
    return &jn_geometries_of(sim)->list.items[(geometry.id - 1) % JN_MAX_GEOMETRIES];
}

static inline jn_shared_geometry *jn_geometry_at(const jn_sim *sim, jn_geometry geometry) {
    return jn_geometry_slot_of(sim, geometry)->geometry;
}

/// The first makes a geometry, or reports why not and returns NULL. The second gives it to the
/// scene.
jn_shared_geometry *jn_make_geometry(jn_scene *scene, const jn_geometry_desc *desc);
jn_geometry jn_register_geometry(jn_scene *scene, jn_shared_geometry *geometry);
void jn_release_geometry(jn_shared_geometry *geometry);
/// Takes a geometry that nothing uses out of the scene.
void jn_unregister_geometry(jn_scene *scene, jn_geometry handle);
/// The two kinds that `jn_make_geometry` chooses between.
jn_shared_geometry *jn_make_triangles(jn_scene *scene, const jn_geometry_desc *desc);
jn_shared_geometry *jn_make_height_field(jn_scene *scene, const jn_geometry_desc *desc);

/// The few meshes from which every built-in shape is made; see `jn_render_instance`.
typedef enum jn_primitive {
    JN_PRIMITIVE_BOX,
    JN_PRIMITIVE_ROUNDED_BOX,
    JN_PRIMITIVE_BALL,
    JN_PRIMITIVE_CYLINDER,
    JN_PRIMITIVE_CONE,
    JN_PRIMITIVE_PLANE,
    JN_PRIMITIVE_TORUS,
    JN_PRIMITIVE_COUNT,
} jn_primitive;

typedef struct jn_fit {
    jn_primitive primitive;
    jn_vec3 core;
    float rounding;
} jn_fit;

/// How a primitive is stretched into a shape that does not use a geometry.
jn_fit jn_fit_shape(const jn_shape_def *def);
/// The detail at which primitives are drawn.
enum { JN_PRIMITIVE_DETAIL = 8 };

/// Builds a primitive with `detail` segments to a quarter turn. False if memory runs out.
bool jn_build_primitive(jn_primitive primitive, uint32_t detail, jn_render_geometry *mesh);
void jn_free_mesh(jn_render_geometry *mesh);

/// From sRGB to linear light.
jn_color jn_linear(jn_color color);

#endif
