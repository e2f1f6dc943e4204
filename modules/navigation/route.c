/// Routes: A* over the regions, and then a string pulled taut through the portals that it chose.
#include "mesh.h"

#include <math.h>
#include <stdlib.h>

/// How far a goal may be from the mesh, and still count as reached.
static const float GOAL_SLACK = 1;

/// What the search knows of a region.
typedef struct Visit {
    jn_vec3 entry;
    float cost;
    float estimate;
    uint32_t previous;
    uint32_t portal;     ///< By which it is entered.
    uint32_t heap_place; ///< From 1, while it is open.
    bool is_seen;
} Visit;

typedef struct Search {
    const jn_nav_mesh *mesh;
    jn_vec3 goal;
    Visit *visits;  ///< By region.
    uint32_t *heap; ///< Of regions, from index 1.
    uint32_t open_count;
} Search;

static bool is_sooner(const Search *search, uint32_t a, uint32_t b) {
    return search->visits[a].estimate < search->visits[b].estimate;
}

static void put(Search *search, uint32_t place, uint32_t region) {
    search->heap[place] = region;
    search->visits[region].heap_place = place;
}

/// Moves a region up or down the heap from that place, to where it belongs.
static void settle(Search *search, uint32_t place, uint32_t region) {
    for (; place > 1 && is_sooner(search, region, search->heap[place / 2]); place /= 2)
        put(search, place, search->heap[place / 2]);
    for (uint32_t child = 2 * place; child <= search->open_count; child = 2 * place) {
        if (child < search->open_count &&
            is_sooner(search, search->heap[child + 1], search->heap[child]))
            child++;
        if (!is_sooner(search, search->heap[child], region)) break;
        put(search, place, search->heap[child]);
        place = child;
    }
    put(search, place, region);
}

static uint32_t take_soonest(Search *search) {
    uint32_t soonest = search->heap[1];
    uint32_t last = search->heap[search->open_count--];
    if (search->open_count > 0) settle(search, 1, last);
    search->visits[soonest].heap_place = 0;
    return soonest;
}

static float distance(jn_vec3 a, jn_vec3 b) {
    jn_vec3 gap = jn_vec3_sub(a, b);
    return sqrtf(jn_vec3_dot(gap, gap));
}

/// Twice the signed area of a triangle from above; positive if `c` is to the right of `a` to `b`.
static float side_of(jn_vec3 a, jn_vec3 b, jn_vec3 c) {
    return (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
}

/// Where the shortest way from a point to the goal would touch the portal.
static jn_vec3 crossing(const jn_nav_portal *portal, jn_vec3 from, jn_vec3 goal) {
    jn_vec3 span = jn_nav_level(jn_vec3_sub(portal->right, portal->left));
    float square = jn_vec3_dot(span, span);
    if (square == 0) return portal->left;
    float before = fabsf(side_of(portal->left, portal->right, from));
    float after = fabsf(side_of(portal->left, portal->right, goal));
    jn_vec3 meeting = jn_vec3_lerp(from, goal, before / (before + after + 1e-6f));
    float part = jn_vec3_dot(jn_vec3_sub(meeting, portal->left), span) / square;
    return jn_vec3_lerp(portal->left, portal->right, jn_clamp(part, 0, 1));
}

static void expand(Search *search, uint32_t number) {
    const jn_nav_region *region = &search->mesh->regions[number - 1];
    const Visit *here = &search->visits[number];
    for (uint32_t i = region->first_portal; i < region->first_portal + region->portal_count; i++) {
        const jn_nav_portal *portal = &search->mesh->portals[i];
        Visit *next = &search->visits[portal->region];
        if (next->is_seen && !next->heap_place) continue;
        jn_vec3 entry = crossing(portal, here->entry, search->goal);
        float cost = here->cost + distance(here->entry, entry);
        float estimate = cost + distance(entry, search->goal);
        if (next->is_seen && estimate >= next->estimate) continue;
        uint32_t place = next->is_seen ? next->heap_place : ++search->open_count;
        *next = (Visit){entry, cost, estimate, number, i, place, true};
        settle(search, place, portal->region);
    }
}

static jn_vec3 nearest_in(const jn_nav_region *region, jn_vec3 point) {
    return (jn_vec3){jn_clamp(point.x, region->low.x, region->high.x),
                     jn_clamp(point.y, region->low.y, region->high.y),
                     jn_clamp(point.z, region->low.z, region->high.z)};
}

/// Returns the goal's region if it can be reached, and else the one that comes nearest.
static uint32_t run_search(Search *search, uint32_t start, jn_vec3 from, uint32_t goal) {
    search->visits[start] = (Visit){.entry = from, .is_seen = true};
    put(search, ++search->open_count, start);
    uint32_t best = start;
    float least = INFINITY;
    while (search->open_count > 0) {
        uint32_t number = take_soonest(search);
        if (number == goal) return goal;
        jn_vec3 nearest = nearest_in(&search->mesh->regions[number - 1], search->goal);
        float gap = distance(nearest, search->goal);
        if (gap < least) best = number;
        least = jn_min(least, gap);
        expand(search, number);
    }
    return best;
}

static void add_corner(jn_route *route, jn_vec3 *last, jn_vec3 corner) {
    route->length += distance(*last, corner);
    *last = corner;
    if (route->count < JN_ROUTE_CORNERS) route->corners[route->count++] = corner;
}

/// The funnel algorithm. `portals` has `count` indices, in the order of travel.
static void pull_string(const jn_nav_mesh *mesh, const uint32_t *portals, uint32_t count,
                        jn_vec3 apex, jn_vec3 end, jn_route *route) {
    for (uint32_t first = 0; first < count;) {
        jn_vec3 left = mesh->portals[portals[first]].left;
        jn_vec3 right = mesh->portals[portals[first]].right;
        uint32_t left_index = first;
        uint32_t right_index = first;
        uint32_t i = first + 1;
        for (; i <= count; i++) {
            jn_nav_portal next =
                i < count ? mesh->portals[portals[i]] : (jn_nav_portal){end, end, 0};
            bool narrows_left = side_of(apex, left, next.left) >= 0;
            bool narrows_right = side_of(apex, right, next.right) <= 0;
            if (narrows_right && side_of(apex, left, next.right) < 0) {
                add_corner(route, &apex, left);
                first = left_index + 1;
                break;
            }
            if (narrows_left && side_of(apex, right, next.left) > 0) {
                add_corner(route, &apex, right);
                first = right_index + 1;
                break;
            }
            if (narrows_left) {
                left = next.left;
                left_index = i;
            }
            if (narrows_right) {
                right = next.right;
                right_index = i;
            }
        }
        if (i > count) break;
    }
    add_corner(route, &apex, end);
}

/// Lists the portals that lead to the region, in order, over the heap. Returns their count.
static uint32_t list_portals(const Search *search, uint32_t region) {
    uint32_t count = 0;
    for (uint32_t i = region; search->visits[i].previous; i = search->visits[i].previous)
        count++;
    for (uint32_t place = count; place > 0; region = search->visits[region].previous)
        search->heap[--place] = search->visits[region].portal;
    return count;
}

jn_route jn_nav_route(jn_scene *scene, const jn_nav_mesh *mesh, jn_vec3 from, jn_vec3 to) {
    jn_route route = {0};
    jn_nav_place start = jn_nav_locate(mesh, from);
    jn_nav_place goal = jn_nav_locate(mesh, to);
    if (!start.cell) return route;
    size_t count = (size_t)mesh->region_count + 1;
    Visit *visits = calloc(count, sizeof(Visit) + sizeof(uint32_t));
    if (!visits) {
        jn_refuse(scene, JN_ERR_OUT_OF_MEMORY, "jn_find_route", "there is not enough memory");
        return route;
    }
    Search search = {mesh, goal.cell ? jn_nav_ground(mesh, goal, to) : to, visits,
                     (uint32_t *)(visits + count), 0};
    from = jn_nav_ground(mesh, start, from);
    uint32_t wanted = goal.cell ? goal.cell->region : 0;
    uint32_t reached = run_search(&search, start.cell->region, from, wanted);
    jn_vec3 end =
        reached == wanted ? search.goal : nearest_in(&mesh->regions[reached - 1], search.goal);
    route.complete = reached == wanted && distance(jn_nav_level(end), jn_nav_level(to)) <=
                                              mesh->settings->radius + GOAL_SLACK;
    pull_string(mesh, search.heap, list_portals(&search, reached), from, end, &route);
    free(visits);
    return route;
}

jn_route jn_find_route(jn_scene *scene, jn_object navigation, jn_vec3 from, jn_vec3 to) {
    jn_nav_mesh mesh;
    if (!jn_nav_open(scene, "jn_find_route", navigation, &mesh)) return (jn_route){0};
    if (jn_nav_is_in_range(from) && jn_nav_is_in_range(to))
        return jn_nav_route(scene, &mesh, from, to);
    jn_refuse(scene, JN_ERR_BAD_VALUE, "jn_find_route",
              "both points must be within 1,000 km of the origin");
    return (jn_route){0};
}
