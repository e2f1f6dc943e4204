/// The navigation mesh. A grid of columns has a cell for each floor on which a walker fits. Cells
/// are merged into rectangular regions, and routes are searched across the portals between those.
#ifndef JN_NAVIGATION_MESH_H
#define JN_NAVIGATION_MESH_H

#include <jounce.h>

/// A column's cells run from its highest floor down, one in each layer, up to one with no region.
JN_STRUCT(jn_nav_cell, (float, height), (uint32_t, region));

/// Regions are numbered from 1. Each one's portals follow those of the one before.
JN_STRUCT(jn_nav_region, (jn_vec3, low), (jn_vec3, high), (uint32_t, first_portal),
          (uint32_t, portal_count));

/// The edge into another region, with its ends as one who goes through sees them.
JN_STRUCT(jn_nav_portal, (jn_vec3, left), (jn_vec3, right), (uint32_t, region));

/// A mesh with its buffers borrowed.
typedef struct jn_nav_mesh {
    const jn_navigation *settings;
    int columns, rows, layers;
    float cell_size;
    float climb; ///< The most by which the heights of joined cells differ.
    jn_nav_cell *cells;
    const jn_nav_region *regions;
    uint32_t region_count;
    const jn_nav_portal *portals;
} jn_nav_mesh;

/// A cell, and where it is. `cell` is NULL for none.
typedef struct jn_nav_place {
    jn_nav_cell *cell;
    int x, z;
} jn_nav_place;

// mesh.c

/// False, after reporting why, unless the object has a mesh that has been baked.
bool jn_nav_open(jn_scene *scene, const char *call, jn_object object, jn_nav_mesh *mesh);
jn_nav_mesh jn_nav_borrow(jn_scene *scene, const jn_navigation *settings);
jn_nav_cell *jn_nav_cell_at(const jn_nav_mesh *mesh, int x, int z, int layer);
jn_vec3 jn_nav_center(const jn_nav_mesh *mesh, jn_nav_place place);
/// The cell that a walker steps onto, in the next column that way.
jn_nav_place jn_nav_step(const jn_nav_mesh *mesh, jn_nav_place from, int dx, int dz);
/// The cell under a point; or failing that, the nearest within about 2 m.
jn_nav_place jn_nav_locate(const jn_nav_mesh *mesh, jn_vec3 point);
/// The nearest point to this one within the cell, at the height of the ground there.
jn_vec3 jn_nav_ground(const jn_nav_mesh *mesh, jn_nav_place place, jn_vec3 point);
/// Walks from the cell towards a point, sliding along edges. `is_clear` says if none was met.
jn_nav_place jn_nav_walk(const jn_nav_mesh *mesh, jn_nav_place from, jn_vec3 to, bool *is_clear);

// regions.c

/// Makes the regions and portals anew from the cells.
bool jn_nav_merge_cells(jn_scene *scene, jn_navigation *settings);

// route.c

jn_route jn_nav_route(jn_scene *scene, const jn_nav_mesh *mesh, jn_vec3 from, jn_vec3 to);

// agents.c

/// Moves the agents that use this mesh.
void jn_nav_move_agents(jn_scene *scene, jn_object navigation, const jn_nav_mesh *mesh);

static inline jn_vec3 jn_nav_level(jn_vec3 v) {
    return (jn_vec3){v.x, 0, v.z};
}

/// False for NaN too.
static inline bool jn_nav_is_in_range(jn_vec3 point) {
    return jn_abs(point.x) <= 1e6f && jn_abs(point.y) <= 1e6f && jn_abs(point.z) <= 1e6f;
}

#endif
