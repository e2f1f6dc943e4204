/// What a frame shows of the world, while the packet is being made.
#ifndef JN_VIEW_WORLD_H
#define JN_VIEW_WORLD_H

#include "ports/render.h"
#include "sim/pose/pose.h"
#include "sim/shapes/shapes.h"

/// Instances that can be drawn together.
typedef struct jn_batch_key {
    const jn_render_geometry *geometry;
    const jn_render_material *material;
    bool mirrored;
} jn_batch_key;

typedef enum jn_role { JN_SEEN, JN_SEEN_AND_CASTING, JN_CASTING, JN_ROLE_COUNT } jn_role;

/// A region whose instances go into a list as they are.
typedef struct jn_whole_region {
    struct jn_region *region;
    uint32_t singles_before;
} jn_whole_region;

/// Instances in the order in which they were added, whether singly or by the region.
typedef struct jn_instance_list {
    JN_ARRAY(jn_render_instance) singles;
    JN_ARRAY(jn_whole_region) regions;
    uint32_t count;
} jn_instance_list;

/// Its arrays are reused by whichever group has its index in the next frame.
typedef struct jn_instance_group {
    jn_batch_key key;
    jn_instance_list instances[JN_ROLE_COUNT];
    uint32_t first; ///< Where they start in the packet.
} jn_instance_group;

typedef struct jn_translucent {
    jn_render_instance instance;
    uint32_t group;
    float depth;
} jn_translucent;

/// The camera's frustum.
typedef struct jn_view_volume {
    jn_vec3 eye, right, up, ahead;
    jn_vec2 spread;  ///< How much the half size grows for each metre of depth.
    jn_vec2 opening; ///< The half size at the eye, for an orthographic camera.
    jn_vec2 slant;   ///< Scales a sphere's radius, for the slope of the sides.
    float near_clip, far_clip;
} jn_view_volume;

/// What a region caches of a mesh, besides its instance.
typedef struct jn_cached_mesh {
    jn_batch_key key; ///< Has no geometry if the mesh has a material, and so cannot be cached.
    float radius;
    jn_slot slot;
    bool casts_shadow;
} jn_cached_mesh;

typedef enum jn_region_state {
    JN_REGION_DIRTY, ///< Each mesh is described anew in every frame.
    JN_REGION_CLEAN, ///< Only poses changed in the last frame, so the next fills the cache.
    JN_REGION_CACHED,
} jn_region_state;

/// The meshes of a run of object slots. While only their poses change they are cached, and are
/// culled as one. Objects that are spawned together mostly stand together, and look alike.
typedef struct jn_region {
    jn_region_state state;
    jn_block_changes seen; ///< The counts at the last frame.
    bool moving;           ///< The cached poses and bounds may be out of date.
    bool
        alike; ///< The meshes are all opaque, belong in one batch, and agree about casting shadows.
    jn_vec3 low; ///< With `high`, a box around the meshes' centres.
    jn_vec3 high;
    float radius; ///< The largest of the meshes' radii.
    JN_ARRAY(jn_cached_mesh) meshes;
    JN_ARRAY(jn_render_instance) instances; ///< One for each.
    uint32_t packed_frame; ///< The last frame whose packet had just these instances; or 0.
    uint32_t packed_first; ///< Where they started in it.
} jn_region;

/// The fields of a Mesh that its material is made from. It has no padding.
typedef struct jn_material_key {
    jn_asset texture, normal_map, surface;
    bool pixelated, cut_out, jelly, unlit, two_sided;
    bool unused[3];
} jn_material_key;

_Static_assert(sizeof(jn_material_key) == 3 * sizeof(jn_asset) + 8, "keys are compared as bytes");

typedef struct jn_known_material {
    jn_material_key key;
    const jn_render_material *material;
} jn_known_material;

/// A part of a model in a pose, in the model's space.
typedef struct jn_posed_part {
    const jn_model_part *part;
    jn_bounds box;
    jn_render_extras extras;
    bool mirrored;
} jn_posed_part;

/// The run of this frame's posed parts that shows one model.
typedef struct jn_part_run {
    uint32_t first;
    uint32_t count;
} jn_part_run;

typedef struct jn_morph_override {
    const char *target;
    float weight;
    uint32_t next; ///< One more than the index of the same object's next override; 0 for none.
} jn_morph_override;

typedef struct jn_particle {
    jn_burst_desc look; ///< With its own position, velocity, lifetime, size and spin.
    jn_vec3 acceleration;
    float birth;
    float angle;
    float cancelled_age; ///< At which a rollback took its burst back; else infinite.
    uint64_t key;        ///< Of its burst.
} jn_particle;

typedef struct jn_world_stage {
    jn_quality quality;
    jn_view_volume view;
    jn_render_sun sun;
    jn_vec3 towards_sun;
    JN_ARRAY(jn_region) regions;
    jn_render_geometry primitives[JN_PRIMITIVE_COUNT];
    JN_ARRAY(jn_render_instance) instances; ///< The packet's. Each frame rewrites what has changed.

    // These are emptied for each frame.
    uint32_t group_count;
    uint32_t last_group; ///< The next instance is likely to be of this group too.
    JN_ARRAY(jn_instance_group) groups;
    JN_ARRAY(uint32_t) group_table; ///< A hash table of indices into `groups`, plus one.
    JN_ARRAY(jn_translucent) translucents;
    JN_ARRAY(jn_known_material) materials;
    JN_ARRAY(jn_posed_part) posed_parts;
    JN_ARRAY(jn_part_run) resting_models;
    JN_ARRAY(jn_morph_override) morphs;
    // Each of these holds one more than an index.
    jn_map material_by_digest;
    jn_map resting_by_model;
    jn_map first_morph_by_object;
    jn_map last_morph_by_object;
    JN_ARRAY(jn_render_range) changes;
    JN_ARRAY(jn_render_batch) batches;
    JN_ARRAY(jn_render_row) rows;
    JN_ARRAY(jn_render_line) lines;
    JN_ARRAY(jn_render_sprite) sprites;
    JN_ARRAY(jn_render_sprite_run) sprite_runs;

    jn_pose_blender blender;

    JN_ARRAY(jn_particle) particles;
    uint64_t particle_random;
    /// Set along with the first particle, so that other games carry no code for them.
    bool (*place_particles)(jn_scene *scene);
} jn_world_stage;

void jn_begin_world(jn_world_stage *world);
/// Fills in the packet's instances, sprites and lines, after its camera and lights.
void jn_place_world(jn_scene *scene);
void jn_free_world(jn_world_stage *world);

// batches.c. Here and below, false means that memory ran out.

typedef struct jn_visibility {
    bool seen;
    bool casting;
    float depth;
} jn_visibility;

jn_view_volume jn_view_volume_of(const jn_render_camera *camera);

/// Whether any of a sphere is in view.
static inline bool jn_in_view(const jn_view_volume *view, jn_vec3 center, float radius) {
    jn_vec3 offset = jn_vec3_sub(center, view->eye);
    float depth = jn_vec3_dot(offset, view->ahead);
    float across = jn_abs(jn_vec3_dot(offset, view->right)) - view->spread.x * depth;
    float above = jn_abs(jn_vec3_dot(offset, view->up)) - view->spread.y * depth;
    return depth + radius >= view->near_clip && depth - radius <= view->far_clip &&
           across <= view->opening.x + radius * view->slant.x &&
           above <= view->opening.y + radius * view->slant.y;
}

static inline bool jn_may_cast(const jn_world_stage *world, jn_vec3 center, float radius) {
    jn_vec3 offset = jn_vec3_sub(center, world->sun.shadows.center);
    float height = jn_vec3_dot(offset, world->towards_sun);
    jn_vec3 aside = jn_vec3_along(offset, world->towards_sun, -height);
    float reach = world->sun.shadows.radius + radius;
    return height >= -reach && height <= reach + world->sun.shadow_reach &&
           jn_vec3_dot(aside, aside) <= reach * reach;
}

static inline jn_visibility jn_visibility_of(const jn_world_stage *world, jn_vec3 center,
                                             float radius, bool casts_shadow) {
    jn_vec3 offset = jn_vec3_sub(center, world->view.eye);
    return (jn_visibility){.seen = jn_in_view(&world->view, center, radius),
                           .casting = casts_shadow && jn_may_cast(world, center, radius),
                           .depth = jn_vec3_dot(offset, offset)};
}

bool jn_add_instance(jn_world_stage *world, jn_batch_key key, const jn_render_instance *instance,
                     jn_visibility visibility);
/// The same for all of a region's, which are alike and in view.
bool jn_add_region(jn_world_stage *world, jn_region *region, bool casting);
/// Appends rows, and gives the index of the first.
bool jn_add_rows(jn_world_stage *world, const void *rows, size_t size, float *first);
bool jn_finish_batches(jn_world_stage *world, jn_frame *frame);

// packing.c

/// Fills in the packet's instances and changes: each group's in turn, and then the translucent
/// ones.
bool jn_pack_instances(jn_world_stage *world, jn_frame *frame);

// materials.c

/// NULL while it loads, and the placeholder if it failed.
const jn_image *jn_image_of(const jn_sim *sim, jn_asset image);
/// All zeroes for none, and while it loads.
jn_render_function jn_function_of(const jn_sim *sim, jn_asset surface);
static inline bool jn_has_material(const jn_mesh *mesh) {
    return mesh->texture.id || mesh->normal_map.id || mesh->surface.id || mesh->jelly ||
           mesh->unlit || mesh->two_sided;
}

/// The material lasts until the end of the frame.
bool jn_material_of_mesh(jn_scene *scene, const jn_mesh *mesh, const jn_render_material **material);

// regions.c

/// Drops the cache of the object's region.
static inline void jn_mark_dirty(jn_world_stage *world, jn_slot slot) {
    uint32_t index = slot / JN_BLOCK_SLOTS;
    if (index < world->regions.count) world->regions.items[index].state = JN_REGION_DIRTY;
}

void jn_mark_all_dirty(jn_world_stage *world);
bool jn_place_meshes(jn_scene *scene);

/// A primitive's vertices; NULL if memory runs out.
const jn_render_geometry *jn_primitive_geometry(jn_world_stage *world, jn_primitive primitive);

// model_bounds.c

/// A box, in the model's space, that holds a part of a node's mesh in this pose.
jn_bounds jn_bounds_of_part(const jn_pose *pose, uint32_t node, const jn_model_part *part);

// lights.c

/// Adds the light to the frame, if it is in view and among the nearest.
void jn_add_frame_light(jn_frame *frame, const jn_view_volume *view, const jn_render_light *light);

#endif
