/// The GLSL that lights a surface, given its metallic-roughness material.
///
/// Software rasterisers run both sides of every branch, and every loop at least once. So what makes
/// low quality cheap is work moved to the vertices, or compiled away by a constant.
#include "adapters/gl/shaders.h"

// clang-format off
const char jn_glsl_facet[] = JN_GLSL(
    struct Facet {
        highp vec3 normal;
        highp vec3 to_eye;
        highp float facing;
        highp float roughness;
        highp vec3 reflectance;
    };

    Facet describe_facet(vec3 position, vec3 normal, vec3 color, float roughness, float metallic) {
        Facet facet;
        facet.normal = normal;
        facet.to_eye = -mix(normalize(position), camera_forward.xyz, camera_position.w);
        facet.facing = clamp(dot(normal, facet.to_eye), 1e-3, 1.0);
        facet.roughness = roughness;
        facet.reflectance = mix(vec3(0.04), color, metallic);
        return facet;
    }

    float fifth_power(float x) {
        float square = x * x;
        return square * square * x;
    }

    vec3 sky_reflectance(Facet facet, float metallic) {
        float polish = 1.0 - facet.roughness;
        vec3 head_on = facet.reflectance * mix(0.3 + 0.7 * polish, 1.0, metallic);
        vec3 grazing = max(vec3(polish * polish), facet.reflectance);
        return mix(head_on, grazing, fifth_power(1.0 - facet.facing));
    }
);

// The light that comes from all around, and the fog's colour.
const char jn_glsl_environment[] = JN_GLSL(
    vec3 ambient_light(vec3 normal) {
        vec3 pole = mix(ambient_down.rgb, ambient_up.rgb, step(0.0, normal.y));
        return mix(ambient_side.rgb, pole, abs(normal.y));
    }

    vec3 reflected_sky(Facet facet) {
        vec3 direction = reflect(-facet.to_eye, facet.normal);
        float roughness = facet.roughness;
        vec3 paint = sky_color(direction);
        if (HIGH_QUALITY && roughness < 0.3) {
            vec4 cloud = cloud_color(direction);
            paint = mix(paint, cloud.rgb, cloud.a * (0.6 - 2.0 * roughness));
        }
        // A paler sky than the real one, under which gold would look green.
        vec3 sky = paint * paint;
        sky = mix(vec3(dot(sky, vec3(0.3, 0.45, 0.4))), sky, 0.45);
        // A darker lower half gives shiny things a horizon, by which the eye reads their shape.
        float blur = roughness + (HIGH_QUALITY ? 0.02 : 0.2);
        sky *= mix(0.5, 1.25, smoothstep(-blur, blur, direction.y));
        return mix(ambient_up.rgb, sky, ambient_up.w);
    }

    vec3 clear_sky(vec3 direction) {
        vec3 paint = sky_color(direction);
        return paint * paint;
    }
);

const char jn_glsl_lighting[] = JN_GLSL(
    struct Shading {
        highp vec3 body;  // Diffuse and emitted light.
        highp vec3 gloss; // Specular light.
        vec3 emission;
        float ambient; // The fraction of `body` that is ambient light.
        float facing;
        float fog;
        vec3 fog_color;
    };

    // Falls to 0 as opacity nears 1, so that fading a material to opaque never pops.
    float clearness() {
        return 1.0 - smoothstep(0.85, 1.0, surface_material.w);
    }

    // Lambert, and GGX for microfacets of the given slope, both times pi: a light of 1 shows a
    // surface that faces it in its own colour.
    void add_light(inout Shading shading, Facet facet, float slope, vec3 to_light, vec3 color,
                   float visibility) {
        float incidence = dot(facet.normal, to_light);
        float direct = max(incidence, 0.0) * visibility;
        float through = JELLY ? 0.5 * clearness() : 0.0;
        shading.body += color * mix(direct, 0.6 + 0.2 * incidence, through);

        vec3 halfway = normalize(to_light + facet.to_eye + 1e-6);
        float aligned = dot(facet.normal, halfway);
        float spread = slope * slope;
        float falloff = max(aligned * aligned * (spread - 1.0) + 1.0, spread);
        float masking = mix(2.0 * direct * facet.facing, direct + facet.facing, slope);
        float lobe = 0.5 * spread / (falloff * falloff * max(masking, 1e-3));
        float grazing = HIGH_QUALITY ? fifth_power(1.0 - dot(halfway, to_light)) : 0.0;
        shading.gloss += color * mix(facet.reflectance, vec3(1.0), grazing) * (lobe * direct);
    }

    void add_lamp(inout Shading shading, Facet facet, float slope, int index) {
        Light lamp = lights[index];
        vec3 offset = lamp.position.xyz - camera_position.xyz - surface_position;
        float square = max(dot(offset, offset), 1e-6);
        float spent = square / max(lamp.position.w * lamp.position.w, 1e-6);
        float left = max(1.0 - spent * spent, 0.0);
        vec3 to_lamp = offset * inversesqrt(square);

        float inside = -dot(to_lamp, lamp.direction.xyz) - lamp.direction.w;
        float cone = smoothstep(0.0, max(lamp.color.w - lamp.direction.w, 1e-4), inside);
        // The inverse square, softened so that it stays finite at the lamp.
        float strength = cone * left * left * 1.25 / (square + 0.25);

        float directional = step(lamp.position.w, 0.0);
        vec3 to_light = mix(to_lamp, -lamp.direction.xyz, directional);
        vec3 color = lamp.color.rgb * mix(strength, 1.0, directional);
        float visibility = 1.0;
        if (HAS_SPOT_SHADOWS && index < spot_shadow_count) {
            visibility = spot_visibility(index, offset, normalize(surface_normal));
        }
        add_light(shading, facet, slope, to_light, color, visibility);
    }

    // Specular anti-aliasing: curvature widens a highlight that would be under a pixel.
    float microfacet_slope(Facet facet) {
        float slope = facet.roughness * facet.roughness;
        if (!HIGH_QUALITY) return max(slope, 0.03);
        float widening = min(dot(normal_bend, normal_bend) * 0.1, 0.1);
        return clamp(sqrt(slope * slope + widening), 0.01, 1.0);
    }

    // The tone curve would bleach a glowing colour, so most of its excess is taken off evenly.
    // More is left in the middle, which gives a glowing thing a hot core instead of a flat look.
    vec3 add_glow(vec3 lit, vec3 color, float glow, float facing) {
        vec3 body = lit + color * glow;
        float peak = max(max(body.r, body.g), max(body.b, 1.0));
        float kept = mix(1.0 / peak, 1.0, 0.55 * facing * facing * facing);
        return body * mix(1.0, kept, min(4.0 * glow, 1.0));
    }

    void add_all_light(inout Shading shading, Surface s) {
        const bool PER_PIXEL = HIGH_QUALITY || JELLY || HAS_FUNCTION || HAS_NORMAL_MAP ||
                               HAS_ROUGHNESS_MAP || FACETED;
        Facet facet = describe_facet(surface_position, s.normal, s.color, s.roughness, s.metallic);
        float slope = microfacet_slope(facet);
        vec3 ambient = (PER_PIXEL || TWO_SIDED ? ambient_light(s.normal) : surface_ambient) * s.occlusion;
        vec3 sky = (PER_PIXEL ? reflected_sky(facet) : surface_sky) * s.occlusion;

        shading.body = ambient;
        shading.gloss = sky * sky_reflectance(facet, s.metallic);
        float sunlit = sun_visibility();
        add_light(shading, facet, slope, sun_direction.xyz, sun_color.rgb, sunlit);
        if (HAS_LAMPS) {
            for (int i = 0; i < light_count; i++) add_lamp(shading, facet, slope, i);
        }
        if (HIGH_QUALITY) shading.ambient = ambient.g / max(shading.body.g, 1e-4);
        shading.body *= s.color * (1.0 - s.metallic);
        shading.facing = facet.facing;
    }

    Shading shade(Surface s) {
        Shading shading = Shading(s.color, vec3(0.0), vec3(0.0), 0.0, 1.0, 0.0, vec3(0.0));
        if (!UNLIT) add_all_light(shading, s);
        float glow = surface_material.z;
        shading.body = add_glow(shading.body, s.color, glow, shading.facing) + s.emission;
        shading.emission = s.color * glow + s.emission;
        shading.fog = fog_at(surface_position);
        shading.fog_color = HIGH_QUALITY ? clear_sky(normalize(surface_position)) : surface_fog;
        return shading;
    }

    // Tone-maps a lit colour. An unlit colour is unchanged.
    vec3 show(Shading shading, vec3 light) {
        // Even a matt surface reflects a little white. Taking some off keeps colours deep.
        if (!UNLIT) light -= min(0.6 * min(light.r, min(light.g, light.b)), 0.014);
        light = mix(light, shading.fog_color, shading.fog);
        return UNLIT ? encode_srgb(clamp(light, 0.0, 1.0)) : to_display(light);
    }

    vec3 bloom_from(Shading shading) {
        float clear = 1.0 - shading.fog;
        return encode_bloom(shading.emission * clear, shading.gloss * clear);
    }
);
// clang-format on
