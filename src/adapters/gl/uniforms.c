/// The one uniform block that every shader reads, and how a packet fills it.
#include "adapters/gl/renderer.h"

#include <math.h>
#include <string.h>

// clang-format off
const char jn_glsl_frame[] = JN_GLSL(
    // Some Adreno drivers give a struct's members 16 bits, unless each says otherwise.
    struct Light {
        highp vec4 position;  // w: range
        highp vec4 direction; // w: the cosine at the cone's edge
        highp vec4 color;     // w: the cosine where it starts to fade
    };

    layout(std140) uniform Frame {
        mat4 view_projection; // Of positions relative to the camera, which keeps their precision.
        mat4 shadow_projections[7]; // The same, for three cascades and then four spots.
        vec4 camera_position; // w: 1 if orthographic
        vec4 camera_right;    // These two reach the edges of the sky, one metre ahead.
        vec4 camera_up;
        vec4 camera_forward;
        vec4 sun_right;
        vec4 sun_up;
        vec4 sun_direction;   // Towards the sun.
        vec4 sun_color;
        vec4 cascades[3];     // Each one's middle, in sun space; w: one over its half width
        vec4 cascade_tiles;   // The middles of the second's tile and the third's, in tiles.
        vec4 spot_texels;     // The width of a texel of each spot's shadow, one metre away.
        vec4 sky_zenith;      // These three are square roots of linear light.
        vec4 sky_horizon;
        vec4 sky_nadir;
        vec4 ambient_up;      // The light on a surface that faces up; w: 1 if the sky gives it
        vec4 ambient_side;
        vec4 ambient_down;
        vec4 lens;            // Half the view one metre ahead; then the near and far clips.
        vec4 view_rect;       // The view's corner and size, in the world's target.
        vec4 panorama_style;  // Its yaw in turns, its brightness and the strength of its light.
        vec2 view_size;       // In the pixels of the view's screen or image.
        vec2 screen_size;
        vec2 cloud_drift;
        float cloud_cover;
        float fog_density;
        int light_count;
        float shadow_strength;
        float scene_time;
        int spot_shadow_count;
        float cascade_size;   // In texels.
        float light_exposure;
        float occlusion_strength;
        float bloom_strength;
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
);
// clang-format on

typedef struct Vec4 {
    float x, y, z, w;
} Vec4;

typedef struct Uniforms {
    Vec4 view_projection[4];
    Vec4 shadow_projections[JN_RENDER_MAX_CASCADES + JN_RENDER_MAX_SPOT_SHADOWS][4];
    Vec4 camera_position;
    Vec4 camera_right;
    Vec4 camera_up;
    Vec4 camera_forward;
    Vec4 sun_right;
    Vec4 sun_up;
    Vec4 sun_direction;
    Vec4 sun_color;
    Vec4 cascades[JN_RENDER_MAX_CASCADES];
    Vec4 cascade_tiles;
    float spot_texels[JN_RENDER_MAX_SPOT_SHADOWS];
    Vec4 sky_zenith;
    Vec4 sky_horizon;
    Vec4 sky_nadir;
    Vec4 ambient_up;
    Vec4 ambient_side;
    Vec4 ambient_down;
    Vec4 lens;
    Vec4 view_rect;
    Vec4 panorama_style;
    jn_vec2 view_size;
    jn_vec2 screen_size;
    jn_vec2 cloud_drift;
    float cloud_cover;
    float fog_density;
    int32_t light_count;
    float shadow_strength;
    float scene_time;
    int32_t spot_shadow_count;
    float cascade_size;
    float exposure;
    float occlusion_strength;
    float bloom_strength;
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

/// The matrix that takes positions relative to `origin` to the camera's clip space.
static void set_projection(Vec4 columns[4], const jn_render_camera *camera, jn_vec3 origin) {
    columns[0] = project_direction(camera, (jn_vec3){1, 0, 0});
    columns[1] = project_direction(camera, (jn_vec3){0, 1, 0});
    columns[2] = project_direction(camera, (jn_vec3){0, 0, 1});
    columns[3] = project_direction(camera, jn_vec3_sub(origin, camera->position));
    float depth = camera->far_clip - camera->near_clip;
    if (camera->orthographic) {
        columns[3].z -= (camera->far_clip + camera->near_clip) / depth;
        columns[3].w = 1;
    } else {
        columns[3].z -= 2 * camera->far_clip * camera->near_clip / depth;
    }
}

static Vec4 rotated(jn_quat rotation, jn_vec3 v) {
    return from_vector(jn_quat_rotate(rotation, v), 0);
}

static void set_camera(Uniforms *uniforms, const jn_render_camera *camera) {
    set_projection(uniforms->view_projection, camera, camera->position);
    uniforms->lens =
        (Vec4){camera->half_view.x, camera->half_view.y, camera->near_clip, camera->far_clip};

    float zoom = camera->orthographic ? ORTHOGRAPHIC_SKY_VIEW / camera->half_view.y : 1;
    uniforms->camera_position = from_vector(camera->position, camera->orthographic ? 1 : 0);
    uniforms->camera_right = rotated(camera->rotation, (jn_vec3){camera->half_view.x * zoom, 0, 0});
    uniforms->camera_up = rotated(camera->rotation, (jn_vec3){0, camera->half_view.y * zoom, 0});
    uniforms->camera_forward = rotated(camera->rotation, (jn_vec3){0, 0, -1});
}

/// The cascade moves in whole texels, so that the edges of shadows do not crawl.
static void set_cascade(Uniforms *uniforms, uint32_t index, jn_render_camera camera, jn_vec3 eye) {
    float texel = 2 * camera.half_view.x / uniforms->cascade_size;
    jn_quat to_sun = jn_quat_inverse(camera.rotation);
    jn_vec3 center = jn_quat_rotate(to_sun, camera.position);
    center.x = roundf(center.x / texel) * texel;
    center.y = roundf(center.y / texel) * texel;
    center = jn_vec3_sub(center, jn_quat_rotate(to_sun, eye));
    uniforms->cascades[index] = from_vector(center, 1 / camera.half_view.x);
    camera.position = jn_quat_rotate(camera.rotation, center);
    set_projection(uniforms->shadow_projections[index], &camera, (jn_vec3){0, 0, 0});
}

static void set_shadows(Uniforms *uniforms, const jn_render_view *view) {
    jn_vec3 eye = view->camera.position;
    // The last cascade stands in for any that the view does without.
    uint32_t count = view->cascade_count;
    for (uint32_t i = 0; count > 0 && i < JN_RENDER_MAX_CASCADES; i++)
        set_cascade(uniforms, i, view->cascades[i < count ? i : count - 1].camera, eye);
    jn_vec2 second = {count > 1 ? 1.5f : 0.5f, 0.5f};
    jn_vec2 third = count > 2 ? (jn_vec2){0.5f, 1.5f} : second;
    uniforms->cascade_tiles = (Vec4){second.x, second.y, third.x, third.y};
    uniforms->shadow_strength = count > 0 ? 1 : 0;
    for (uint32_t i = 0; i < view->spot_shadow_count; i++) {
        const jn_render_camera *camera = &view->spot_shadows[i].camera;
        set_projection(uniforms->shadow_projections[JN_RENDER_MAX_CASCADES + i], camera, eye);
        uniforms->spot_texels[i] = 4 * camera->half_view.x / uniforms->cascade_size;
    }
}

static void set_sun(Uniforms *uniforms, const jn_render_sun *sun) {
    uniforms->sun_right = rotated(sun->rotation, (jn_vec3){1, 0, 0});
    uniforms->sun_up = rotated(sun->rotation, (jn_vec3){0, 1, 0});
    uniforms->sun_direction = rotated(sun->rotation, (jn_vec3){0, 0, 1});
    uniforms->sun_color = from_color(sun->color, 0);
}

static Vec4 square_root(jn_color color) {
    return (Vec4){sqrtf(color.r), sqrtf(color.g), sqrtf(color.b), 0};
}

static Vec4 sky_light(jn_color seen, float gain) {
    float grey = 0.2126f * seen.r + 0.7152f * seen.g + 0.0722f * seen.b;
    jn_color paler = jn_color_lerp((jn_color){grey, grey, grey}, seen, SKY_LIGHT_SATURATION);
    return from_color(jn_color_lerp((jn_color){0, 0, 0}, paler, SKY_LIGHT_STRENGTH * gain), 1);
}

static void set_sky(Uniforms *uniforms, const jn_render_sky *sky, float time) {
    uniforms->sky_zenith = square_root(sky->zenith);
    uniforms->sky_horizon = square_root(sky->horizon);
    uniforms->sky_nadir = square_root(sky->nadir);
    uniforms->panorama_style =
        (Vec4){fmodf(sky->yaw / (2 * JN_PI), 1), sky->brightness, sky->light, 0};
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
        uniforms->ambient_up = sky_light(above, sky->light);
        uniforms->ambient_side = sky_light(jn_color_lerp(below, above, 0.8f), sky->light);
        uniforms->ambient_down = sky_light(below, sky->light);
    } else {
        uniforms->ambient_up = from_color(sky->ambient, 0);
        uniforms->ambient_side = uniforms->ambient_up;
        uniforms->ambient_down = uniforms->ambient_up;
    }
}

void jn_gl_upload_uniforms(const jn_gl_renderer *renderer) {
    const jn_frame *frame = renderer->frame;
    const jn_render_view *view = renderer->view;
    jn_gl_rect rect = renderer->view_rect;
    float width = (float)(view->target ? view->target->width : frame->width);
    float height = (float)(view->target ? view->target->height : frame->height);
    Uniforms uniforms = {
        .view_rect = {(float)rect.x, (float)rect.y, (float)rect.width, (float)rect.height},
        .view_size = {width * (view->to.x - view->from.x), height * (view->to.y - view->from.y)},
        .screen_size = {(float)frame->width, (float)frame->height},
        .light_count = (int32_t)view->light_count,
        .spot_shadow_count = (int32_t)view->spot_shadow_count,
        .cascade_size = (float)renderer->cascade_size,
        .scene_time = frame->time,
        .exposure = frame->look.exposure,
        .occlusion_strength = renderer->has_post_effects ? frame->look.occlusion : 0,
        .bloom_strength = renderer->has_post_effects ? frame->look.bloom : 0,
    };
    set_camera(&uniforms, &view->camera);
    set_sun(&uniforms, &frame->sun);
    set_shadows(&uniforms, view);
    set_sky(&uniforms, &frame->sky, frame->time);
    memcpy(uniforms.lights, view->lights, sizeof uniforms.lights);

    GL(BindBufferBase)(GL_UNIFORM_BUFFER, 0, renderer->buffers[JN_GL_UNIFORM_BUFFER]);
    GL(BufferData)(GL_UNIFORM_BUFFER, sizeof uniforms, &uniforms, GL_STREAM_DRAW);
}
