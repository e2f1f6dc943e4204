/// Merges cells into rectangles, and finds the portals between those.
#include "mesh.h"

/// A search guesses the cost of crossing a region, and guesses better for small ones.
enum { LONGEST_SIDE = 24 };
static const uint32_t UNMERGED = UINT32_MAX;

static bool is_unmerged(jn_nav_place place) {
    return place.cell && place.cell->region == UNMERGED;
}

/// How many of the cells from `start` along X are unmerged, and joined to those from `previous`.
static int measure_row(const jn_nav_mesh *mesh, jn_nav_place start, jn_nav_place previous,
                       int most) {
    int width = 0;
    for (; width < most && is_unmerged(start); width++) {
        if (previous.cell && jn_nav_step(mesh, previous, 0, 1).cell != start.cell) break;
        start = jn_nav_step(mesh, start, 1, 0);
        if (previous.cell) previous = jn_nav_step(mesh, previous, 1, 0);
    }
    return width;
}

/// Gives the largest rectangle that starts at this cell that region's number.
static void claim(const jn_nav_mesh *mesh, jn_nav_place first, uint32_t number,
                  jn_nav_region *region) {
    int width = measure_row(mesh, first, (jn_nav_place){0}, LONGEST_SIDE);
    int depth = 0;
    region->low = region->high = jn_nav_center(mesh, first);
    for (jn_nav_place row = first;;) {
        jn_nav_place place = row;
        for (int x = 0; x < width; x++) {
            if (x > 0) place = jn_nav_step(mesh, place, 1, 0);
            place.cell->region = number;
            region->low.y = jn_min(region->low.y, place.cell->height);
            region->high.y = jn_max(region->high.y, place.cell->height);
        }
        region->high.x = jn_nav_center(mesh, place).x;
        region->high.z = jn_nav_center(mesh, place).z;
        jn_nav_place next = jn_nav_step(mesh, row, 0, 1);
        if (++depth == LONGEST_SIDE || measure_row(mesh, next, row, width) < width) return;
        row = next;
    }
}

/// For one more item, in a buffer of which `count` are in use.
static bool make_room(jn_scene *scene, jn_buffer buffer, uint32_t count) {
    return count < jn_buffer_count(scene, buffer) ||
           jn_resize_buffer(scene, buffer, 2 * count + 64);
}

typedef struct Linker {
    jn_scene *scene;
    const jn_nav_mesh *mesh;
    uint32_t portal_count;
} Linker;

/// Follows one side of a region, with the outside on the left, and adds a portal for each run of
/// cells that lead into one other region. Returns the side's last cell; none if memory runs out.
static jn_nav_place link_side(Linker *linker, jn_nav_place place, int dx, int dz) {
    const jn_nav_mesh *mesh = linker->mesh;
    jn_buffer buffer = mesh->settings->portals_;
    jn_nav_portal *portal = NULL;
    for (;;) {
        jn_nav_place beyond = jn_nav_step(mesh, place, dz, -dx);
        if (!beyond.cell || (portal && portal->region != beyond.cell->region)) portal = NULL;
        if (beyond.cell) {
            // A portal ends level with its cells' middles, where a walker is known to fit.
            jn_vec3 edge =
                jn_vec3_lerp(jn_nav_center(mesh, place), jn_nav_center(mesh, beyond), 0.5f);
            if (!portal) {
                if (!make_room(linker->scene, buffer, linker->portal_count))
                    return (jn_nav_place){0};
                portal =
                    &jn_buffer_items(linker->scene, buffer, jn_nav_portal)[linker->portal_count++];
                *portal = (jn_nav_portal){edge, edge, beyond.cell->region};
            }
            portal->right = edge;
        }
        jn_nav_place next = jn_nav_step(mesh, place, dx, dz);
        if (!next.cell || next.cell->region != place.cell->region) return place;
        place = next;
    }
}

static bool link_region(Linker *linker, jn_nav_place first, jn_nav_region *region) {
    static const int sides[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    region->first_portal = linker->portal_count;
    for (int i = 0; i < 4 && first.cell; i++)
        first = link_side(linker, first, sides[i][0], sides[i][1]);
    region->portal_count = linker->portal_count - region->first_portal;
    return first.cell != NULL;
}

static jn_nav_place place_numbered(const jn_nav_mesh *mesh, int index) {
    int column = index / mesh->layers;
    jn_nav_place place = {NULL, column % mesh->columns, column / mesh->columns};
    place.cell = jn_nav_cell_at(mesh, place.x, place.z, index % mesh->layers);
    return place;
}

bool jn_nav_merge_cells(jn_scene *scene, jn_navigation *settings) {
    jn_nav_mesh mesh = jn_nav_borrow(scene, settings);
    int cell_count = mesh.layers * mesh.rows * mesh.columns;
    for (int i = 0; i < cell_count; i++) {
        if (mesh.cells[i].region) mesh.cells[i].region = UNMERGED;
    }
    uint32_t count = 0;
    for (int i = 0; i < cell_count; i++) {
        jn_nav_place place = place_numbered(&mesh, i);
        if (!is_unmerged(place)) continue;
        if (!make_room(scene, settings->regions_, count)) return false;
        jn_nav_region *region = &jn_buffer_items(scene, settings->regions_, jn_nav_region)[count];
        claim(&mesh, place, ++count, region);
        region->first_portal = (uint32_t)i; // Until it is linked.
    }
    if (!jn_resize_buffer(scene, settings->regions_, count)) return false;

    jn_nav_region *regions = jn_buffer_items(scene, settings->regions_, jn_nav_region);
    Linker linker = {scene, &mesh, 0};
    for (uint32_t i = 0; i < count; i++) {
        jn_nav_place first = place_numbered(&mesh, (int)regions[i].first_portal);
        if (!link_region(&linker, first, &regions[i])) return false;
    }
    return jn_resize_buffer(scene, settings->portals_, linker.portal_count);
}
