/// The one uniform block that every shader reads, and how a packet fills it.
#include "adapters/gl/renderer.h"
#include "adapters/gl/shaders.h"

#include <math.h>
#include <string.h>

// clang-format off
const char jn_glsl_frame[] = JN_GLSL(
    struct Light {
        vec4 position;  // w: range
        vec4 direction; // w: the cosine at the cone's edge
        vec4 color;     // w: the cosine where it starts to fade
    };

    layout(std140) uniform Frame {
        mat4 view_projection; // Of positions relative to the camera, which keeps their precision.
        vec4 camera_position; // w: 1 if orthographic
        vec4 camera_right;    // These two reach the edges of the sky, one metre ahead.
        vec4 camera_up;
        vec4 camera_forward;
        vec4 sun_right;
        vec4 sun_up;
        vec4 sun_direction;   // Towards the sun.
        vec4 sun_color;
        vec4 cascade_centers[2]; // In sun space.
        vec4 cascade_scales[2];  // From sun space to clip space; w: a texel in metres
        vec4 sky_zenith;      // These three are square roots of linear light.
        vec4 sky_horizon;
        vec4 sky_nadir;
        vec4 ambient_up;      // The light on a surface that faces up; w: 1 if the sky gives it
        vec4 ambient_side;
        vec4 ambient_down;
        vec4 lens;            // Half the view one metre ahead; then the near and far clips.
        vec2 screen_size;
        vec2 cloud_drift;
        float cloud_cover;
        float fog_density;
        int light_count;
        float shadow_strength;
        float scene_time;
        Light lights[MAX_LIGHTS];
    };

    vec3 decode_srgb(vec3 color) {
        vec3 curve = pow((color + 0.055) / 1.055, vec3(2.4));
        return mix(curve, color / 12.92, step(color, vec3(0.04045)));
    }

    // The fog's opacity at this offset from the camera.
    float fog_at(vec3 offset) {
        return 1.0 - exp2(-dot(offset, offset) * fog_density);
    }

    // Sun space has the camera at its origin, and Z towards the sun.
    vec3 to_sun_space(vec3 v) {
        return vec3(dot(v, sun_right.xyz), dot(v, sun_up.xyz), dot(v, sun_direction.xyz));
    }

    vec3 to_cascade(vec3 position, int cascade) {
        vec3 from_center = to_sun_space(position) - cascade_centers[cascade].xyz;
        return from_center * cascade_scales[cascade].xyz;
    }
);
// clang-format on

typedef struct Vec4 {
    float x, y, z, w;
} Vec4;

typedef struct Uniforms {
    Vec4 view_projection[4];
    Vec4 camera_position;
    Vec4 camera_right;
    Vec4 camera_up;
    Vec4 camera_forward;
    Vec4 sun_right;
    Vec4 sun_up;
    Vec4 sun_direction;
    Vec4 sun_color;
    Vec4 cascade_centers[JN_GL_CASCADE_COUNT];
    Vec4 cascade_scales[JN_GL_CASCADE_COUNT];
    Vec4 sky_zenith;
    Vec4 sky_horizon;
    Vec4 sky_nadir;
    Vec4 ambient_up;
    Vec4 ambient_side;
    Vec4 ambient_down;
    Vec4 lens;
    jn_vec2 screen_size;
    jn_vec2 cloud_drift;
    float cloud_cover;
    float fog_density;
    int32_t light_count;
    float shadow_strength;
    float scene_time;
    float padding[3];
    jn_render_light lights[JN_RENDER_MAX_LIGHTS];
} Uniforms;

_Static_assert(sizeof(jn_render_light) == 3 * sizeof(Vec4), "lights are copied as they are");
_Static_assert(offsetof(Uniforms, lights) % sizeof(Vec4) == 0, "std140 aligns arrays");

/// The share of the sky's light that reaches a surface, and how much of its hue is kept. All of
/// either would wash out shadows and turn them blue.
static const float SKY_LIGHT_STRENGTH = 0.68f;
static const float SKY_LIGHT_SATURATION = 0.6f;
/// How many times visibility has halved at the fog distance.
static const float FOG_HALVINGS = 4;
/// Half the height of the sky behind an orthographic view, one metre ahead.
static const float ORTHOGRAPHIC_SKY_VIEW = 0.4f;
/// The seconds that the cloud map takes to drift by once, along each axis.
static const jn_vec2 CLOUD_PERIODS = {420, 1100};

static Vec4 from_vector(jn_vec3 v, float w) {
    return (Vec4){v.x, v.y, v.z, w};
}

static Vec4 from_color(jn_color color, float w) {
    return (Vec4){color.r, color.g, color.b, w};
}

static Vec4 project_direction(const jn_render_camera *camera, jn_vec3 direction) {
    jn_vec3 view = jn_quat_rotate(jn_quat_inverse(camera->rotation), direction);
    float depth = camera->far_clip - camera->near_clip;
    float x = view.x / camera->half_view.x;
    float y = view.y / camera->half_view.y;
    if (camera->orthographic) return (Vec4){x, y, -2 * view.z / depth, 0};
    return (Vec4){x, y, -view.z * (camera->far_clip + camera->near_clip) / depth, -view.z};
}

static Vec4 project_eye(const jn_render_camera *camera) {
    float depth = camera->far_clip - camera->near_clip;
    if (camera->orthographic) {
        return (Vec4){0, 0, -(camera->far_clip + camera->near_clip) / depth, 1};
    }
    return (Vec4){0, 0, -2 * camera->far_clip * camera->near_clip / depth, 0};
}

static Vec4 rotated(jn_quat rotation, jn_vec3 v) {
    return from_vector(jn_quat_rotate(rotation, v), 0);
}

static void set_camera(Uniforms *uniforms, const jn_render_camera *camera) {
    uniforms->view_projection[0] = project_direction(camera, (jn_vec3){1, 0, 0});
    uniforms->view_projection[1] = project_direction(camera, (jn_vec3){0, 1, 0});
    uniforms->view_projection[2] = project_direction(camera, (jn_vec3){0, 0, 1});
    uniforms->view_projection[3] = project_eye(camera);

    uniforms->lens =
        (Vec4){camera->half_view.x, camera->half_view.y, camera->near_clip, camera->far_clip};

    float zoom = camera->orthographic ? ORTHOGRAPHIC_SKY_VIEW / camera->half_view.y : 1;
    uniforms->camera_position = from_vector(camera->position, camera->orthographic ? 1 : 0);
    uniforms->camera_right = rotated(camera->rotation, (jn_vec3){camera->half_view.x * zoom, 0, 0});
    uniforms->camera_up = rotated(camera->rotation, (jn_vec3){0, camera->half_view.y * zoom, 0});
    uniforms->camera_forward = rotated(camera->rotation, (jn_vec3){0, 0, -1});
}

/// Rounds up to one of eight steps in each doubling, so that small changes of a cascade's radius do
/// not change its texel size.
static float quantize_radius(float radius) {
    int exponent = 0;
    float fraction = frexpf(jn_max(radius, 0.01f), &exponent);
    return ldexpf(ceilf(fraction * 16) / 16, exponent);
}

/// The cascade moves in whole texels, so that the edges of shadows do not crawl.
static void set_cascade(Uniforms *uniforms, int cascade, const jn_frame *frame, int texels) {
    const jn_render_sun *sun = &frame->sun;
    jn_render_sphere sphere = cascade == 0 ? sun->sharp_shadows : sun->shadows;
    float radius = quantize_radius(sphere.radius);
    float texel = 2 * radius / (float)texels;
    float half_depth = radius + sun->shadow_reach / 2;

    jn_quat to_sun = jn_quat_inverse(sun->rotation);
    jn_vec3 center = jn_quat_rotate(to_sun, sphere.center);
    center.x = roundf(center.x / texel) * texel;
    center.y = roundf(center.y / texel) * texel;
    center.z += sun->shadow_reach / 2;
    jn_vec3 eye = jn_quat_rotate(to_sun, frame->camera.position);
    uniforms->cascade_centers[cascade] = from_vector(jn_vec3_sub(center, eye), 0);
    uniforms->cascade_scales[cascade] = (Vec4){1 / radius, 1 / radius, -1 / half_depth, texel};
}

static void set_sun(Uniforms *uniforms, const jn_frame *frame, int shadow_size) {
    uniforms->sun_right = rotated(frame->sun.rotation, (jn_vec3){1, 0, 0});
    uniforms->sun_up = rotated(frame->sun.rotation, (jn_vec3){0, 1, 0});
    uniforms->sun_direction = rotated(frame->sun.rotation, (jn_vec3){0, 0, 1});
    uniforms->sun_color = from_color(frame->sun.color, 0);
    uniforms->shadow_strength = frame->shadows.count > 0 ? 1 : 0;
    for (int i = 0; i < JN_GL_CASCADE_COUNT; i++)
        set_cascade(uniforms, i, frame, shadow_size);
}

static Vec4 square_root(jn_color color) {
    return (Vec4){sqrtf(color.r), sqrtf(color.g), sqrtf(color.b), 0};
}

static Vec4 sky_light(jn_color seen) {
    float grey = 0.2126f * seen.r + 0.7152f * seen.g + 0.0722f * seen.b;
    jn_color paler = jn_color_lerp((jn_color){grey, grey, grey}, seen, SKY_LIGHT_SATURATION);
    return from_color(jn_color_lerp((jn_color){0, 0, 0}, paler, SKY_LIGHT_STRENGTH), 1);
}

static void set_sky(Uniforms *uniforms, const jn_render_sky *sky, float time) {
    uniforms->sky_zenith = square_root(sky->zenith);
    uniforms->sky_horizon = square_root(sky->horizon);
    uniforms->sky_nadir = square_root(sky->nadir);
    uniforms->cloud_cover = sky->clouds;
    uniforms->cloud_drift.x = fmodf(time / CLOUD_PERIODS.x, 1);
    uniforms->cloud_drift.y = fmodf(time / CLOUD_PERIODS.y, 1);
    if (sky->fog_distance > 0) {
        float distance = jn_max(sky->fog_distance, 0.001f);
        uniforms->fog_density = FOG_HALVINGS / (distance * distance);
    }

    if (sky->lights_scene) {
        // The ground blocks part of the ambient light from below.
        jn_color below = jn_color_lerp(sky->nadir, (jn_color){0, 0, 0}, 0.3f);
        jn_color above = jn_color_lerp(sky->zenith, sky->horizon, 0.4f);
        uniforms->ambient_up = sky_light(above);
        uniforms->ambient_side = sky_light(jn_color_lerp(below, above, 0.8f));
        uniforms->ambient_down = sky_light(below);
    } else {
        uniforms->ambient_up = from_color(sky->ambient, 0);
        uniforms->ambient_side = uniforms->ambient_up;
        uniforms->ambient_down = uniforms->ambient_up;
    }
}

void jn_gl_upload_uniforms(const jn_gl_renderer *renderer, const jn_frame *frame) {
    Uniforms uniforms = {
        .screen_size = {(float)frame->width, (float)frame->height},
        .light_count = (int32_t)frame->light_count,
        .scene_time = frame->time,
    };
    set_camera(&uniforms, &frame->camera);
    set_sun(&uniforms, frame, renderer->shadow_size);
    set_sky(&uniforms, &frame->sky, frame->time);
    memcpy(uniforms.lights, frame->lights, sizeof uniforms.lights);

    GL(BindBufferBase)(GL_UNIFORM_BUFFER, 0, renderer->buffers[JN_GL_UNIFORM_BUFFER]);
    GL(BufferData)(GL_UNIFORM_BUFFER, sizeof uniforms, &uniforms, GL_STREAM_DRAW);
}
