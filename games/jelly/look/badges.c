/// Billboards that show the mass that a machine needs.
#include "look/look.h"
#include "look/mesh_builder.h"
#include "play/play.h"

#include <stdio.h>
#include <string.h>

static const float grid = 0.055f;
static const float advance = 7 * 0.055f;

/// One stroke, as pairs of digits: x from 0 to 4, and y from 0 to 8. The 6 and the 9 have straight
/// stems, since a hook closes up into an 8 at a distance.
static const char *stroke_of(char character) {
    static const char *const digits[] = {
        "10 30 41 47 38 18 07 01 10",
        "06 28 20",
        "07 18 38 47 45 01 00 40",
        "07 18 38 47 45 34 24 34 43 41 30 10 01",
        "30 38 03 02 42",
        "48 08 05 35 44 41 30 10 01",
        "38 03 01 10 30 41 43 34 14",
        "08 48 10",
        "14 05 07 18 38 47 45 34 14 03 01 10 30 41 43 34",
        "10 45 47 38 18 07 05 14 34",
    };
    if (character == '+') return "04 44 24 26 22";
    if (character == '-') return "04 34";
    return digits[character - '0'];
}

typedef struct Label {
    char text[16];
    float width;
} Label;

static Label label_of(int32_t mass, BadgeKind kind) {
    Label label;
    if (kind != BADGE_AT_MOST) {
        snprintf(label.text, sizeof label.text, "%d+", mass);
    } else if (mass > BASE_MASS) {
        snprintf(label.text, sizeof label.text, "%d-%d", BASE_MASS, mass);
    } else {
        snprintf(label.text, sizeof label.text, "%d", mass);
    }
    label.width = (float)(strlen(label.text) + 1) * advance;
    return label;
}

static jn_vec3 stroke_point(const char *pair, float left) {
    return (jn_vec3){left + (float)(pair[0] - '0') * grid, (float)(pair[1] - '4') * grid, 0};
}

jn_geometry model_label(jn_scene *scene, int32_t mass, BadgeKind kind) {
    const jn_color white = {1, 1, 1};
    const jn_color water = JN_RGB(0x7fe0ff);
    const Ring drop[] = {{-0.26f, 0, water},
                         {-0.21f, 0.12f, water},
                         {-0.09f, 0.17f, water},
                         {0.03f, 0.13f, water},
                         {0.28f, 0, water}};
    Label label = label_of(mass, kind);
    float left = -label.width / 2;
    MeshBuilder builder = {.scene = scene};
    ADD_LATHE(&builder, ((Lathe){.origin.x = left + 0.17f, .scale = {1, 1, 0.3f}, .sides = 8}),
              drop);
    for (const char *character = label.text; *character; character++) {
        left += advance;
        for (const char *pair = stroke_of(*character); pair[2]; pair += 3) {
            add_bar(&builder, stroke_point(pair, left + 0.1f), stroke_point(pair + 3, left + 0.1f),
                    0.085f, white);
        }
    }
    return finish_mesh(&builder);
}

JN_STRUCT(Badge, (int32_t, mass), (BadgeKind, kind));

static void badge_present(jn_scene *scene, jn_object self, const Badge *badge) {
    const Director *director = director_of(scene);
    const jn_camera *camera = jn_get(scene, jn_find_with(scene, jn_camera), jn_camera);
    int32_t mass = director->drops.mass;
    bool fits = badge->kind == BADGE_AT_MOST ? mass <= badge->mass : mass >= badge->mass;

    // A badge between the cube and the camera would block the view.
    jn_vec3 gap =
        jn_vec3_sub(jn_frame_position(scene, self), jn_frame_position(scene, director->cube));
    float ahead = jn_vec3_dot(gap, jn_steer(scene, 0, 1));
    float aside = jn_abs(jn_vec3_dot(gap, jn_steer(scene, 1, 0)));
    float size = jn_clamp(jn_max(ahead + 1.2f, aside - 1.5f), 0, 1);

    jn_quat facing = jn_quat_euler(camera->yaw, camera->pitch / 2, 0);
    jn_restyle(scene, self,
               .rotation = jn_quat_mul(jn_quat_inverse(jn_rotation(scene, self)), facing),
               .tint = badge->kind == BADGE_GIVES_WAY ? warning_color : go_color,
               .tint_amount = fits ? 1 : 0, .scale = even(jn_max(size, 0.01f)),
               .opacity = size > 0 ? 1 : 0);
}
JN_COMPONENT(Badge, .present = badge_present);

void add_badge(jn_scene *scene, jn_object parent, jn_vec3 position, int32_t mass, BadgeKind kind) {
    jn_object badge = jn_spawn(scene, .parent = parent, .position = position);
    jn_add(scene, badge, jn_mesh, .size = {label_of(mass, kind).width + 0.36f, 0.8f, 0.3f},
           .rounding = 0.15f, .color = JN_RGB(0x3a3170), .glow = 0.35f, .casts_shadow = false);
    jn_add(scene, jn_spawn(scene, .parent = badge, .position.z = 0.15f), jn_mesh,
           .shape = JN_TRIANGLES, .geometry = model_label(scene, mass, kind), .color = {1, 1, 1},
           .glow = 0.7f, .casts_shadow = false);
    jn_add(scene, badge, Badge, .mass = mass, .kind = kind);
}
