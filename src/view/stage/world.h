/// What a frame shows of the world, while the packet is being made.
#ifndef JN_VIEW_WORLD_H
#define JN_VIEW_WORLD_H

#include "sim/pose/pose.h"
#include "sim/shapes/shapes.h"
#include "view/stage/culling.h"

/// Instances that can be drawn together.
typedef struct jn_batch_key {
    const jn_render_geometry *geometry;
    const jn_render_material *material;
    bool mirrored;
} jn_batch_key;

/// A group's instances are laid out by role: first those that only cast shadows, from the last
/// cascade's to the first's; then those that are seen, from the first cascade's to those with no
/// shadow. So the view and each cascade draw one range.
enum { JN_FIRST_SEEN_ROLE = JN_RENDER_MAX_CASCADES, JN_ROLE_COUNT = 2 * JN_FIRST_SEEN_ROLE + 1 };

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
    uint32_t starts[JN_ROLE_COUNT + 1]; ///< Where each role starts in the packet, and all end.
} jn_instance_group;

typedef struct jn_translucent {
    jn_render_instance instance;
    uint32_t group;
    float depth;   ///< Its distance from the camera, squared.
    jn_bounds box; ///< Turned as the instance is.
} jn_translucent;

/// What a region caches of a mesh, besides its instance.
typedef struct jn_cached_mesh {
    jn_batch_key key; ///< Has no geometry if the mesh has a material, and so cannot be cached.
    float radius;
    jn_vec3 half; ///< Its half size, along its own axes.
    uint32_t layers;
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
    /// The meshes are all opaque, belong in one batch, and agree about shadows and layers.
    bool alike;
    uint32_t dirty_frame; ///< The last in which it was dirty.
    uint32_t posed_frame; ///< When the poses were last brought up to date.
    jn_vec3 low;          ///< With `high`, a box around the meshes' centres.
    jn_vec3 high;
    float radius; ///< The largest of the meshes' radii.
    JN_ARRAY(jn_cached_mesh) meshes;
    JN_ARRAY(jn_render_instance) instances; ///< One for each.
    uint32_t packed_frame; ///< The last frame whose packet had just these instances; or 0.
    uint32_t packed_first; ///< Where they started in it.
} jn_region;

/// The fields of a Mesh that its material is made from. It has no padding.
typedef struct jn_material_key {
    jn_asset texture, normal_map, surface, vertex;
    bool pixelated, cut_out, jelly, unlit, two_sided;
    bool unused[3];
} jn_material_key;

_Static_assert(sizeof(jn_material_key) == 4 * sizeof(jn_asset) + 8, "keys are compared as bytes");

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
    uint32_t node;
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

typedef struct jn_lamp {
    jn_render_light light;
    bool casts_shadow;
} jn_lamp;

/// A sprite that has yet to be turned to a view's camera.
typedef struct jn_billboard {
    /// Unless it is fixed, its axes are the camera's. Its position is from `anchor`. A ribbon that
    /// faces the camera has its directions of travel in place of its right-hand sides.
    jn_render_sprite sprite;
    jn_vec3 anchor;
    jn_facing facing;
    uint32_t layers;
    struct jn_render_paint paint;
} jn_billboard;

/// Steps that an effect sets when it is first used, so that other games carry no code for it. Each
/// returns false if memory runs out.
typedef struct jn_effect_steps {
    /// These add billboards, once in a frame.
    bool (*particles)(jn_scene *scene);
    bool (*trails)(jn_scene *scene);
    bool (*texts)(jn_scene *scene);
    /// These add to each view, once its meshes are in it.
    bool (*decals)(jn_scene *scene, jn_render_view *view);
    bool (*billboards)(jn_scene *scene, jn_render_view *view);
    bool (*outlines)(jn_scene *scene, jn_render_view *view);
} jn_effect_steps;

typedef struct jn_world_stage {
    jn_quality quality;
    jn_effect_steps steps;
    JN_ARRAY(jn_region) regions;
    jn_render_geometry primitives[JN_PRIMITIVE_COUNT];
    JN_ARRAY(jn_render_instance) instances; ///< The packet's. Each frame rewrites what has changed.

    // These are emptied for each view.
    jn_culling culling;
    uint32_t group_count;
    uint32_t last_group; ///< The next instance is likely to be of this group too.
    JN_ARRAY(jn_instance_group) groups;
    JN_ARRAY(uint32_t) group_table; ///< A hash table of indices into `groups`, plus one.
    JN_ARRAY(jn_translucent) translucents;

    // These are emptied for each frame.
    JN_ARRAY(jn_render_view) views;
    JN_ARRAY(jn_lamp) lamps;
    JN_ARRAY(jn_known_material) materials;
    JN_ARRAY(jn_posed_part) posed_parts;
    JN_ARRAY(jn_part_run) part_runs;
    JN_ARRAY(jn_morph_override) morphs;
    // Each of these holds one more than an index.
    jn_map material_by_digest;
    jn_map run_by_owner; ///< By model if it is at rest, and else by object.
    jn_map first_morph_by_object;
    jn_map last_morph_by_object;
    JN_ARRAY(jn_render_range) changes;
    JN_ARRAY(jn_render_row) rows;
    JN_ARRAY(jn_render_line) lines;
    JN_ARRAY(jn_render_sprite) sprites;
    JN_ARRAY(jn_billboard) billboards;
    JN_ARRAY(struct jn_world_text) texts;
    JN_ARRAY(jn_outline_desc) outline_looks;
    jn_map outline_by_object;             ///< One more than an index into those.
    JN_ARRAY(jn_render_outline) outlines; ///< Of the view that is being made.

    jn_pose_blender blender;

    JN_ARRAY(jn_particle) particles;
    uint64_t particle_random;
    JN_ARRAY(struct jn_decal) decals; ///< Oldest first, as are the next.
    JN_ARRAY(struct jn_trail_piece) trail_pieces;
} jn_world_stage;

void jn_begin_world(jn_world_stage *world);
/// Fills in all of the packet but its HUD, which must be done. `prepares` adds the `upcoming` view.
void jn_place_world(jn_scene *scene, bool prepares);
/// Drops the particles, decals and trails.
void jn_clear_world_effects(jn_world_stage *world);
void jn_free_world(jn_world_stage *world);

// gather.c. Here and below, false means that memory ran out.

/// Fills in a view that has its camera. `shadows` is the range that the last frame's covered.
bool jn_gather_view(jn_scene *scene, jn_render_view *view, uint32_t layers,
                    jn_depth_range *shadows);
/// Fills in a view with every mesh of the scene, wherever it is.
bool jn_gather_everything(jn_scene *scene, jn_render_view *view);

// batches.c

/// `half` is the instance's half size, along its own axes.
bool jn_add_instance(jn_world_stage *world, jn_batch_key key, const jn_render_instance *instance,
                     jn_visibility visibility, jn_vec3 half);
/// The same for all of a region's, which are alike and in view.
bool jn_add_region(jn_world_stage *world, jn_region *region, jn_visibility visibility);
/// Appends rows, and gives the index of the first.
bool jn_add_rows(jn_world_stage *world, const void *rows, size_t size, float *first);
/// Makes an empty list with room for that many batches, which lasts until the end of the frame.
bool jn_begin_batches(jn_scene *scene, jn_render_batches *list, size_t room);
/// Joins the batch to the list's last, if it can.
void jn_add_batch(jn_render_batches *list, jn_render_batch batch);
/// Lists a batch for each packed group, of its instances in these roles.
bool jn_list_roles(jn_scene *scene, jn_render_batches *list, int first_role, int last_role);
/// Of the packed translucent instance with that index.
jn_render_batch jn_translucent_batch(const jn_world_stage *world, uint32_t index);

// packing.c

/// Adds to the packet's instances and changes: each group's in turn, and then the translucent ones.
bool jn_pack_instances(jn_world_stage *world, uint32_t frame_number);

// billboards.c

bool jn_add_billboard(jn_scene *scene, const jn_billboard *billboard);
/// Makes the sprite show one cell of a sheet.
void jn_show_cell(jn_render_sprite *sprite, int32_t columns, int32_t rows, int32_t cell);

// sprites.c

/// Within a public call.
bool jn_check_facing(jn_scene *scene, jn_vec3 position, jn_facing facing, jn_quat rotation);

// materials.c

/// NULL while it loads, and the placeholder if it failed.
const jn_image *jn_image_of(const jn_sim *sim, jn_asset image);
/// All zeroes for none, and while it loads.
jn_render_function jn_function_of(const jn_sim *sim, jn_asset surface);
static inline bool jn_has_material(const jn_mesh *mesh) {
    return mesh->texture.id || mesh->normal_map.id || mesh->surface.id || mesh->vertex.id ||
           mesh->jelly || mesh->unlit || mesh->two_sided;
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

/// Picks the view's lights from the frame's lamps: the nearest that are in view.
void jn_pick_lights(const jn_world_stage *world, jn_render_view *view);

#endif
