/// The widget that takes a line of text. The window does the editing; see `jn_text_edit`.
#include "base/utf8.h"
#include "sim/world/check.h"
#include "view/ui/widgets.h"

static const float text_size = 28;
static const float caret_width = 2.5f;

/// Copies what is typable and fits in `room` bytes, and a terminator.
static void copy_typable(char *to, size_t room, const char *text, size_t size) {
    size_t length = 0;
    for (size_t offset = 0; offset < size && text[offset];) {
        jn_rune rune = jn_decode_utf8(text + offset, size - offset);
        if (jn_is_typable(rune.code)) {
            if (length + rune.size > room) break;
            memcpy(to + length, text + offset, rune.size);
            length += rune.size;
        }
        offset += rune.size;
    }
    to[length] = 0;
}

/// Where a field's text is being drawn.
typedef struct Line {
    jn_scene *scene;
    jn_rect box;
    float size;
} Line;

/// The width of the first `bytes` of the text.
static float width_of(const Line *line, const char *text, size_t bytes) {
    char start[2 * JN_TYPED_SIZE];
    jn_copy_utf8(start, bytes + 1, text);
    return jn_measure_text(line->scene, .text = start, .size = line->size, .width = JN_MAX_SIZE).x;
}

/// The boundary between characters that is nearest to that distance from the text's start.
static uint32_t offset_at(const Line *line, const char *text, float x) {
    size_t size = strlen(text);
    uint32_t offset = 0;
    float left = 0;
    while (offset < size) {
        uint32_t next = offset + jn_decode_utf8(text + offset, size - offset).size;
        float right = width_of(line, text, next);
        if (x < (left + right) / 2) break;
        left = right;
        offset = next;
    }
    return offset;
}

static void follow_mouse(const Line *line, jn_typing *typing, jn_widget_use use) {
    jn_text_edit *edit = &typing->edit;
    const jn_widgets *widgets = jn_hud_of(line->scene)->widgets;
    if (use.dragged) {
        edit->caret = offset_at(line, edit->text, use.share * line->box.size.x + typing->shift);
        if (!typing->selects) edit->anchor = edit->caret;
        edit->revision++;
    }
    typing->selects = widgets->held == typing->field && (typing->selects || use.dragged);
}

/// Fills a part of the box, between two distances from its left and from a share of the line down.
static void mark(const Line *line, float from, float to, float top, float opacity) {
    float line_top = jn_rect_center(line->box).y - line->size / 2;
    from = jn_max(from, 0);
    to = jn_min(to, line->box.size.x);
    jn_rect rect = {{line->box.position.x + from, line_top + top * line->size},
                    {to - from, (1.1f - top) * line->size}};
    jn_add_quad(line->scene, jn_rounded(rect, 1, jn_hud_of(line->scene)->theme.accent, opacity));
}

/// Writes from `shift` left of the box, leaving out the characters that are not wholly inside it.
static void write_text(const Line *line, const char *text, float shift, float opacity) {
    size_t size = strlen(text);
    size_t first = 0;
    while (first < size && width_of(line, text, first) < shift)
        first += jn_decode_utf8(text + first, size - first).size;
    size_t end = first;
    while (end < size && width_of(line, text, end + 1) <= shift + line->box.size.x)
        end++;
    char part[2 * JN_TYPED_SIZE];
    jn_copy_utf8(part, end - first + 1, text + first);
    jn_rect box = line->box;
    box.position.x += width_of(line, text, first) - shift;
    jn_color ink = jn_hud_of(line->scene)->theme.text;
    jn_add_label(line->scene, (jn_label){part, box, 0, line->size, ink, opacity});
}

static void draw_edit(const Line *line, jn_typing *typing) {
    const jn_text_edit *edit = &typing->edit;
    char shown[2 * JN_TYPED_SIZE];
    size_t composed = edit->caret + strlen(edit->composing);
    memcpy(shown, edit->text, edit->caret);
    memcpy(shown + edit->caret, edit->composing, composed - edit->caret);
    memcpy(shown + composed, edit->text + edit->caret, strlen(edit->text + edit->caret) + 1);

    float room = line->box.size.x - caret_width;
    float caret = width_of(line, shown, composed);
    float overflow = jn_max(width_of(line, shown, strlen(shown)) - room, 0);
    typing->shift = jn_clamp(jn_min(typing->shift, overflow), caret - room, caret);
    float shift = typing->shift;
    if (edit->composing[0]) {
        mark(line, width_of(line, shown, edit->caret) - shift, caret - shift, 1, 1);
    } else {
        float anchor = width_of(line, shown, edit->anchor);
        mark(line, jn_min(anchor, caret) - shift, jn_max(anchor, caret) - shift, -0.05f, 0.4f);
    }
    write_text(line, shown, shift, 1);
    mark(line, caret - shift, caret - shift + caret_width, -0.05f, 1);
}

/// Opens the edit on the field's text, all of it selected.
static void fill_edit(jn_typing *typing, const char *text, size_t room) {
    jn_text_edit *edit = &typing->edit;
    jn_copy_utf8(edit->text, sizeof edit->text, text);
    edit->room = (uint32_t)room;
    edit->anchor = 0;
    edit->caret = (uint32_t)strlen(text);
    edit->revision++;
    typing->is_filled = true;
}

static bool check_field(jn_scene *scene, const char *text, size_t size,
                        const jn_widget_desc *desc) {
    if (!jn_check_widget(scene, "jn_text_field", desc)) return false;
    if (text && size >= 2) return true;
    jn_fail(scene, JN_ERR_BAD_VALUE, "text needs room for a character and a terminator");
    return false;
}

bool jn_text_field_with(jn_scene *scene, char *text, size_t size, const jn_widget_desc *desc) {
    if (!check_field(scene, text, size, desc)) return false;
    jn_widget *widget = jn_add_widget(scene, JN_TEXT_FIELD, desc);
    if (!widget) return false;
    jn_controls *controls = widget->user;
    jn_typing *typing = &jn_hud_of(scene)->widgets->typing;
    int action = jn_find_action(scene, desc->action);
    size_t room = (size < JN_TYPED_SIZE ? size : JN_TYPED_SIZE) - 1;
    char current[JN_TYPED_SIZE] = "";
    bool awaits_tick = action >= 0 && (controls->typed >> action & 1);
    copy_typable(current, room, awaits_tick ? controls->typed_texts[action] : text, size);
    Line line = {scene, jn_draw_text_box(scene, widget, desc), 0};
    line.size = jn_min(text_size, 0.7f * line.box.size.y);

    bool is_entered = false;
    if (typing->field == widget->id && !desc->disabled) {
        if (!typing->is_filled) fill_edit(typing, current, room);
        jn_edit_state state =
            typing->edit.state != JN_EDITING ? typing->edit.state : typing->ending;
        if (state == JN_EDITING) {
            follow_mouse(&line, typing, widget->use);
            draw_edit(&line, typing);
            return false;
        }
        typing->field = 0;
        is_entered = state == JN_EDIT_ENTERED;
    }
    if (is_entered) {
        copy_typable(current, room, typing->edit.text, sizeof typing->edit.text);
        jn_copy_utf8(text, size, current);
    }
    if (is_entered && action >= 0) {
        jn_copy_utf8(controls->typed_texts[action], JN_TYPED_SIZE, current);
        controls->typed |= 1ULL << action;
    }
    bool shows_detail = !current[0] && desc->detail;
    if (shows_detail) jn_copy_utf8(current, sizeof current, desc->detail);
    write_text(&line, current, 0, shows_detail || desc->disabled ? 0.4f : 1);
    return is_entered;
}
