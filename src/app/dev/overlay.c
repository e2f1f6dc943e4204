/// Draws the overlay.
#include "app/dev/overlay.h"

#include "sim/state/dump.h"
#include "sim/world/pools.h"
#include "view/controls/controls.h"
#include "view/hud/hud.h"
#include "view/present.h"

#include <math.h>

static const jn_color backdrop = JN_RGB(0x14162b);
static const jn_color plain = JN_RGB(0xe8ebff);
static const jn_color faint = JN_RGB(0x9aa1c9);
static const jn_color accent = JN_RGB(0x6be3b4);
static const jn_color idle = JN_RGB(0x343a63);
static const float text_size = 17;

jn_overlay_layout jn_lay_out_overlay(const jn_main_loop *loop) {
    const float gap = JN_OVERLAY_PADDING;
    float scale = jn_hud_scale(jn_stage_of(loop->run->scene));
    float width = (float)loop->width / scale;
    float height = (float)loop->height / scale;
    jn_box footer = {gap, height - 106, width - 2 * gap, 96};
    jn_overlay_layout layout = {
        .tree = {gap, gap, 240, footer.y - 2 * gap},
        .fields = {width - 400 - gap, gap, 400, footer.y - 2 * gap},
        .footer = footer,
        .bar = {2 * gap, footer.y + 42, footer.width - 2 * gap, 22},
    };
    for (int i = 0; i < JN_COMMAND_COUNT; i++) {
        layout.buttons[i] = (jn_box){2 * gap + 110 * (float)i, footer.y + gap, 104, 26};
    }
    return layout;
}

/// Each root, and then its descendants.
static const jn_object_data *next_in_tree(const jn_sim *sim, const jn_object_data *object) {
    jn_slot slot = sim->oldest;
    if (object) {
        const jn_object_data *root = object;
        while (root->parent)
            root = jn_object_at(sim, root->parent);
        const jn_object_data *descendant = jn_next_descendant(sim, root, object);
        if (descendant) return descendant;
        slot = root->newer;
    }
    while (slot && jn_object_at(sim, slot)->parent)
        slot = jn_object_at(sim, slot)->newer;
    return slot ? jn_object_at(sim, slot) : NULL;
}

static int depth_of(const jn_sim *sim, const jn_object_data *object) {
    int depth = 0;
    for (; object->parent; depth++)
        object = jn_object_at(sim, object->parent);
    return depth;
}

const jn_object_data *jn_tree_row(const jn_sim *sim, int row) {
    const jn_object_data *object = next_in_tree(sim, NULL);
    for (; object && row > 0; row--)
        object = next_in_tree(sim, object);
    return object;
}

static void fill(jn_scene *scene, jn_box box, jn_color color, float opacity) {
    jn_draw_panel(scene, .position = {box.x, box.y}, .size = {box.width, box.height}, .rounding = 6,
                  .color = color, .opacity = opacity);
}

/// One line of text, which shrinks if it is wider than `room`.
static void label(jn_scene *scene, float x, float y, float room, jn_color color, const char *text) {
    jn_add_label(scene, (jn_label){text, {{x, y}, {room, text_size}}, 0, text_size, color, 1});
}

/// An object with no name goes by a component: one of the game's own if it has any.
static const char *describe_object(jn_scene *scene, const jn_object_data *object) {
    if (object->name.text[0])
        return jn_format(scene, "%u  %s", object->handle.id, object->name.text);
    const jn_pools *pools = &scene->sim.pools;
    const char *component = NULL;
    for (uint32_t i = 0; i < pools->count; i++) {
        const jn_pool *pool = pools->items[i];
        if (!jn_row_of(pool, jn_slot_of(object))) continue;
        if (!component || !pool->desc.built_in_) component = pool->desc.type->name;
        if (!pool->desc.built_in_) break;
    }
    return jn_format(scene, "%u  (%s)", object->handle.id, component ? component : "empty");
}

/// A list that has become shorter than where it is scrolled to goes back to its top.
static void begin_list(jn_list_view *list) {
    if (list->row_count > 0 && list->first_row >= list->row_count) list->first_row = 0;
    list->row_count = 0;
}

/// Where the list's next row goes, or a box of no height if that is scrolled out of view.
static jn_box add_row(jn_list_view *list, jn_box box) {
    int shown = list->row_count++ - list->first_row;
    float y = box.y + JN_OVERLAY_PADDING + (float)shown * JN_OVERLAY_ROW;
    if (shown < 0 || y + JN_OVERLAY_ROW > box.y + box.height) return (jn_box){0};
    return (jn_box){box.x + JN_OVERLAY_PADDING, y, box.width - 2 * JN_OVERLAY_PADDING,
                    JN_OVERLAY_ROW};
}

static void draw_tree(jn_scene *scene, jn_devtools *tools, jn_box box) {
    const jn_sim *sim = &scene->sim;
    fill(scene, box, backdrop, 0.86f);
    begin_list(&tools->tree);
    for (const jn_object_data *object = NULL; (object = next_in_tree(sim, object));) {
        jn_box row = add_row(&tools->tree, box);
        if (row.height == 0) continue;
        if (jn_same(object->handle, tools->selected)) fill(scene, row, idle, 1);
        float indent = 4 + 12 * jn_min((float)depth_of(sim, object), 6);
        label(scene, row.x + indent, row.y + 1, row.width - indent,
              object->name.text[0] ? plain : faint, describe_object(scene, object));
    }
}

/// Shows each value beside its name, and each vector as one value. Only the rows in view are put
/// into words, since a buffer may have a million.
typedef struct FieldList {
    jn_visitor visitor;
    jn_scene *scene;
    jn_list_view *list;
    jn_box box;
    float y; ///< Of the next row in view.
    int depth;
    uint32_t item_counts[8]; ///< Of the groups that are open, as far as there is room.
    bool in_vector;
    const char *vector_name;
    jn_string value;
} FieldList;

static bool is_in_view(const FieldList *fields) {
    return fields->list->row_count >= fields->list->first_row &&
           fields->y + JN_OVERLAY_ROW <= fields->box.y + fields->box.height;
}

/// A value that is too long for its column gets a row of its own.
static void draw_field(FieldList *fields, const char *name, jn_color color) {
    const float name_column = 160;
    const float least_shrink = 0.8f;
    jn_scene *scene = fields->scene;
    const char *value = jn_string_text(&fields->value);
    float left = fields->box.x + JN_OVERLAY_PADDING;
    float right = fields->box.x + fields->box.width - JN_OVERLAY_PADDING;
    float x = left + 8 * jn_min((float)fields->depth, 8);
    float name_end = x + jn_measure_text(scene, .text = name, .size = text_size).x;
    float value_x = jn_max(left + name_column, name_end + JN_OVERLAY_PADDING);
    label(scene, x, fields->y, right - x, color, name);
    if (jn_measure_text(scene, .text = value, .size = text_size).x * least_shrink >
        right - value_x) {
        fields->y += JN_OVERLAY_ROW;
        value_x = x + 16;
    }
    if (is_in_view(fields)) label(scene, value_x, fields->y, right - value_x, plain, value);
    fields->y += JN_OVERLAY_ROW;
}

/// An item of a list has no name, and goes by its index.
static void add_field(FieldList *fields, const char *name, jn_color color) {
    bool is_counted = fields->depth < (int)JN_LENGTH(fields->item_counts);
    uint32_t index = is_counted ? fields->item_counts[fields->depth]++ : 0;
    if (is_in_view(fields)) {
        if (!name) name = is_counted ? jn_format(fields->scene, "[%u]", index) : "-";
        draw_field(fields, name, color);
    }
    fields->list->row_count++;
    jn_string_truncate(&fields->value, 0);
}

static void begin_group(jn_visitor *visitor, const char *name, jn_group group) {
    FieldList *fields = (FieldList *)visitor;
    if (group == JN_GROUP_VECTOR) {
        fields->in_vector = true;
        fields->vector_name = name;
        return;
    }
    add_field(fields, name, accent);
    if (++fields->depth < (int)JN_LENGTH(fields->item_counts))
        fields->item_counts[fields->depth] = 0;
}

static void end_group(jn_visitor *visitor) {
    FieldList *fields = (FieldList *)visitor;
    if (fields->in_vector) {
        add_field(fields, fields->vector_name, faint);
    } else {
        fields->depth--;
    }
    fields->in_vector = false;
}

static void append_value(FieldList *fields, const jn_scalar *value) {
    const size_t longest_text = 56;
    jn_string *out = &fields->value;
    const jn_object_data *object = NULL;
    if (value->kind == JN_KIND_OBJECT && value->data) {
        object = jn_living(&fields->scene->sim, *(const jn_object *)value->data);
    }
    if (object) {
        jn_append(out, "%s", describe_object(fields->scene, object));
    } else if (value->kind == JN_KIND_REAL) {
        // A vector's parts stop at thousandths, so that they fit side by side.
        double real = fields->in_vector ? round(value->real * 1000) / 1000 : value->real;
        jn_append(out, "%.*g", value->is_double ? 15 : 7, real == 0 ? 0 : real);
    } else if (value->text && value->size > longest_text) {
        size_t size = longest_text;
        while (size > 0 && (value->text[size] & 0xc0) == 0x80) // Within a UTF-8 character.
            size--;
        jn_append_json_string(out, value->text, size);
        jn_append(out, "...");
    } else {
        jn_append_scalar(out, value);
    }
}

static void add_value(jn_visitor *visitor, const char *name, const jn_scalar *value) {
    FieldList *fields = (FieldList *)visitor;
    if (is_in_view(fields)) {
        if (fields->value.bytes.count > 0) jn_append(&fields->value, ", ");
        append_value(fields, value);
    }
    if (!fields->in_vector) add_field(fields, name, faint);
}

static void draw_fields(jn_scene *scene, jn_devtools *tools, jn_box box) {
    fill(scene, box, backdrop, 0.86f);
    begin_list(&tools->fields);
    FieldList fields = {.visitor = {.begin = begin_group, .end = end_group, .scalar = add_value},
                        .scene = scene,
                        .list = &tools->fields,
                        .box = box,
                        .y = box.y + JN_OVERLAY_PADDING};
    const jn_object_data *object = jn_living(&scene->sim, tools->selected);
    if (object) {
        jn_visit_object(&fields.visitor, scene, object);
    } else {
        jn_visit_scene_state(&fields.visitor, scene);
    }
    jn_string_free(&fields.value);
}

static void draw_buttons(jn_scene *scene, const jn_devtools *tools,
                         const jn_overlay_layout *layout) {
    const jn_main_loop *loop = tools->loop;
    const char *slow = loop->speed < 1 ? jn_format(scene, "F4 1/%g", 1 / loop->speed) : "F4 slow";
    const char *const names[JN_COMMAND_COUNT] = {"F2 pause", "F3 step", slow, "F6 colliders",
                                                 "F7 back 1 s"};
    const bool lit[JN_COMMAND_COUNT] = {loop->paused, false, loop->speed < 1, tools->wireframes,
                                        false};
    for (int i = 0; i < JN_COMMAND_COUNT; i++) {
        jn_box box = layout->buttons[i];
        fill(scene, box, lit[i] ? accent : idle, 1);
        label(scene, box.x + 8, box.y + 4, box.width - 12, lit[i] ? backdrop : plain, names[i]);
    }
    jn_box last = layout->buttons[JN_COMMAND_COUNT - 1];
    float x = last.x + last.width + 12;
    label(scene, x, last.y + 4, layout->bar.x + layout->bar.width - x, plain,
          jn_format(scene, "tick %u/%u", jn_tick(scene), loop->run->recorded_ticks));
}

static void draw_bar(jn_scene *scene, const jn_run *run, jn_box bar) {
    float share = run->recorded_ticks ? (float)jn_tick(scene) / (float)run->recorded_ticks : 1;
    fill(scene, (jn_box){bar.x, bar.y + 8, bar.width, 6}, idle, 1);
    fill(scene, (jn_box){bar.x, bar.y + 8, bar.width * share, 6}, accent, 1);
    fill(scene, (jn_box){bar.x + (bar.width - 12) * share, bar.y + 2, 12, 18}, plain, 1);
}

static void smooth(double *shown, double latest) {
    *shown = *shown == 0 ? latest : *shown + (latest - *shown) * 0.05;
}

static void draw_timings(jn_scene *scene, jn_devtools *tools, jn_box footer) {
    const jn_main_loop *loop = tools->loop;
    const jn_timings *latest = &loop->timings;
    jn_timings *shown = &tools->smoothed;
    smooth(&shown->frame, latest->frame);
    smooth(&shown->present, latest->present);
    smooth(&shown->draw, latest->draw);
    if (latest->tick_count > 0) smooth(&shown->ticks, latest->ticks / latest->tick_count);
    jn_render_stats stats = loop->renderer.stats(loop->renderer.context);
    label(
        scene, footer.x + JN_OVERLAY_PADDING, footer.y + 70, footer.width - 2 * JN_OVERLAY_PADDING,
        faint,
        jn_format(scene,
                  "frame %.1f ms   tick %.2f   present %.2f   draw %.2f   %u calls   %u triangles",
                  shown->frame * 1000, shown->ticks * 1000, shown->present * 1000,
                  shown->draw * 1000, stats.draw_calls, stats.triangles));
}

void jn_draw_devtools(jn_scene *scene, void *context) {
    jn_devtools *tools = context;
    if (tools->wireframes) jn_draw_wireframes(scene, tools->selected);
    if (!tools->open) return;
    jn_controls_of(scene)->requests.pointer_lock = false;
    jn_theme *theme = &jn_hud_of(scene)->theme;
    jn_asset games_font = theme->font;
    theme->font = (jn_asset){0};
    jn_overlay_layout layout = jn_lay_out_overlay(tools->loop);
    draw_tree(scene, tools, layout.tree);
    draw_fields(scene, tools, layout.fields);
    fill(scene, layout.footer, backdrop, 0.86f);
    draw_buttons(scene, tools, &layout);
    draw_bar(scene, tools->loop->run, layout.bar);
    draw_timings(scene, tools, layout.footer);
    theme->font = games_font;
}
