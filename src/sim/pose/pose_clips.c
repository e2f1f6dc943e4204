/// Samples a clip's channels.
#include "sim/pose/pose.h"

/// A moment between two keys. Outside the keys, both are the nearest one.
typedef struct Moment {
    uint32_t before, after;
    float part; ///< From 0 at `before` to 1 at `after`.
    float span; ///< The seconds between them.
} Moment;

enum { IN_TANGENT, VALUE, OUT_TANGENT, SPLINE_PARTS };

static Moment find_moment(const jn_model_channel *channel, float seconds) {
    const float *times = channel->times;
    uint32_t before = 0;
    uint32_t after = channel->key_count - 1;
    if (seconds >= times[after]) return (Moment){.before = after, .after = after};
    if (!(seconds >= times[0])) return (Moment){0};
    while (after - before > 1) {
        uint32_t middle = before + (after - before) / 2;
        if (times[middle] <= seconds) {
            before = middle;
        } else {
            after = middle;
        }
    }
    if (channel->interpolation == JN_MODEL_STEP) return (Moment){.before = before, .after = before};
    float span = times[after] - times[before];
    return (Moment){before, after, (seconds - times[before]) / span, span};
}

static const float *key_value(const jn_model_channel *channel, size_t key) {
    return &channel->values[key * channel->width];
}

static float sample_spline(const jn_model_channel *channel, Moment moment, uint32_t component) {
    size_t from = (size_t)moment.before * SPLINE_PARTS;
    size_t to = (size_t)moment.after * SPLINE_PARTS;
    float start = key_value(channel, from + VALUE)[component];
    float end = key_value(channel, to + VALUE)[component];
    float leaving = key_value(channel, from + OUT_TANGENT)[component] * moment.span;
    float arriving = key_value(channel, to + IN_TANGENT)[component] * moment.span;
    float t = moment.part;
    float rest = 1 - t;
    float eased = jn_lerp(start, end, t * t * (3 - 2 * t));
    return eased + t * rest * (rest * leaving - t * arriving);
}

static float sample_number(const jn_model_channel *channel, Moment moment, uint32_t component) {
    if (channel->interpolation == JN_MODEL_CUBIC_SPLINE) {
        return sample_spline(channel, moment, component);
    }
    return jn_lerp(key_value(channel, moment.before)[component],
                   key_value(channel, moment.after)[component], moment.part);
}

static jn_vec3 sample_vector(const jn_model_channel *channel, Moment moment) {
    return (jn_vec3){sample_number(channel, moment, 0), sample_number(channel, moment, 1),
                     sample_number(channel, moment, 2)};
}

static jn_quat key_rotation(const jn_model_channel *channel, uint32_t key) {
    const float *value = key_value(channel, key);
    return (jn_quat){value[0], value[1], value[2], value[3]};
}

/// glTF's formula. Unlike `jn_quat_slerp` it does not normalise, so that keys rounded to 8 bits
/// or to a few decimals give the pose that other viewers show.
static jn_quat slerp_keys(jn_quat from, jn_quat to, float part) {
    if (from.x == to.x && from.y == to.y && from.z == to.z && from.w == to.w) return from;
    float cosine = from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w;
    // So small an angle is lost in the keys' rounding.
    if (jn_abs(cosine) > 0.9995f) return jn_quat_slerp(from, to, part);
    float angle = jn_acos(jn_abs(cosine));
    float sine = jn_sin(angle);
    float keep = jn_sin((1 - part) * angle) / sine;
    float take = jn_sin(part * angle) / (cosine < 0 ? -sine : sine);
    return (jn_quat){from.x * keep + to.x * take, from.y * keep + to.y * take,
                     from.z * keep + to.z * take, from.w * keep + to.w * take};
}

static jn_quat sample_rotation(const jn_model_channel *channel, Moment moment) {
    if (channel->interpolation == JN_MODEL_CUBIC_SPLINE) {
        jn_vec3 axis = sample_vector(channel, moment);
        float w = sample_number(channel, moment, 3);
        return jn_quat_normalize((jn_quat){axis.x, axis.y, axis.z, w});
    }
    return slerp_keys(key_rotation(channel, moment.before), key_rotation(channel, moment.after),
                      moment.part);
}

void jn_pose_sample(jn_pose *pose, const jn_model_clip *clip, float seconds) {
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        const jn_model_channel *channel = &clip->channels[i];
        Moment moment = find_moment(channel, seconds);
        jn_trs *local = &pose->locals[channel->node];
        float *weights = &pose->weights[pose->model->nodes[channel->node].first_weight];
        switch (channel->property) {
        case JN_MODEL_TRANSLATION:
            local->translation = sample_vector(channel, moment);
            break;
        case JN_MODEL_ROTATION:
            local->rotation = sample_rotation(channel, moment);
            break;
        case JN_MODEL_SCALE:
            local->scale = sample_vector(channel, moment);
            break;
        case JN_MODEL_WEIGHTS:
            for (uint32_t target = 0; target < channel->width; target++)
                weights[target] = sample_number(channel, moment, target);
            break;
        }
    }
}

jn_vec3 jn_clip_translation(const jn_model_clip *clip, uint32_t node, float seconds) {
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        const jn_model_channel *channel = &clip->channels[i];
        if (channel->node != node || channel->property != JN_MODEL_TRANSLATION) continue;
        return sample_vector(channel, find_moment(channel, seconds));
    }
    return (jn_vec3){0, 0, 0};
}
