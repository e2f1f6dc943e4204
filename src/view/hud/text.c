/// Lays out text: picks glyphs, breaks lines and sets quads. Lengths are in lines unless named.
#include "base/utf8.h"
#include "sim/loads/assets.h"
#include "sim/world/check.h"
#include "view/hud/font.h"
#include "view/hud/hud.h"

static const float outline_width = 1.4f / JN_FONT_LINE;
/// Beside a game's own font, the built-in one shrinks to about the same height of capitals.
static const float stand_in_scale = 0.9f;
static const float own_font_baseline = 0.8f;
/// So that a text does not wrap at the width that it was measured to have.
static const float rounding_slack = 1e-3f;

typedef struct Layout {
    const jn_letter *letters;
    const jn_letter *end;
    const jn_font *font;
    float room;
    bool splits_words;
} Layout;

typedef struct Line {
    const jn_letter *end;
    const jn_letter *next; ///< NULL after the last line.
    float width;
} Line;

jn_text_desc jn_text_defaults(void) {
    return (jn_text_desc){JN_TEXT_DEFAULTS};
}

static float built_in_advance(jn_hud *hud, uint32_t code) {
    struct jn_known_advance *known =
        &hud->built_in_advances[code % JN_LENGTH(hud->built_in_advances)];
    if (known->code != code) *known = (struct jn_known_advance){code, jn_built_in_advance(code)};
    return known->advance;
}

static jn_letter pick_letter(jn_hud *hud, const jn_font *font, uint32_t code) {
    if (code == '\n') return (jn_letter){.code = code};
    if (code < ' ') code = ' ';
    uint32_t glyph = font ? font->find(font, code) : 0;
    if (glyph)
        return (jn_letter){code, glyph, font, font->advance(font, glyph) / JN_EMS_PER_LINE, 0};
    float advance = built_in_advance(hud, code) * (font ? stand_in_scale : 1);
    return (jn_letter){.code = code, .glyph = code, .advance = advance};
}

/// The letters last until the next call. A font that is loading or broken gives the built-in one.
static Layout spell(jn_scene *scene, const char *text, jn_asset font_asset) {
    jn_hud *hud = jn_hud_of(scene);
    const jn_asset_data *asset =
        jn_find_asset(&scene->sim, font_asset.id ? font_asset : hud->theme.font);
    const jn_font *font = asset ? asset->data : NULL;
    size_t size = strlen(text);
    if (!JN_RESERVE(&hud->letters, size + 1)) {
        jn_fail_memory(scene);
        return (Layout){0};
    }
    jn_letter *next = hud->letters.items;
    for (size_t offset = 0; offset < size; next++) {
        jn_rune rune = jn_decode_utf8(text + offset, size - offset);
        *next = pick_letter(hud, font, rune.code);
        if (font && offset > 0 && next->font && next[-1].font) {
            next->kerning = font->kerning(font, next[-1].glyph, next->glyph) / JN_EMS_PER_LINE;
        }
        offset += rune.size;
    }
    return (Layout){.letters = hud->letters.items, .end = next, .font = font, .room = JN_MAX_SIZE};
}

bool jn_has_glyphs_for(jn_scene *scene, const char *text) {
    Layout layout = spell(scene, text, (jn_asset){0});
    for (const jn_letter *letter = layout.letters; letter < layout.end; letter++) {
        if (!letter->font && letter->code != '\n' && !jn_has_built_in(letter->code)) return false;
    }
    return true;
}

/// Chinese and Japanese, which have no spaces between words.
static bool is_unspaced(uint32_t code) {
    return (code >= 0x2e80 && code <= 0x9fff) || (code >= 0xf900 && code <= 0xfaff) ||
           (code >= 0xff00 && code <= 0xffef) || (code >= 0x20000 && code <= 0x3ffff);
}

static bool is_among(uint32_t code, const uint_least16_t *list) {
    while (*list && *list != code)
        list++;
    return *list != 0;
}

static bool may_break_between(uint32_t before, uint32_t after) {
    const uint_least16_t *closing = u"、。，．・：；？！）］｝」』】〕〉》ー々…"
                                    u"ぁぃぅぇぉっゃゅょァィゥェォッャュョ,.:;?!)]";
    const uint_least16_t *opening = u"（［｛「『【〔〈《([";
    if (!is_unspaced(before) && !is_unspaced(after)) return false;
    return !is_among(after, closing) && !is_among(before, opening);
}

static Line measure_line(const Layout *layout, const jn_letter *start) {
    Line at_last_break = {0};
    float width = 0;
    const jn_letter *next = start;
    for (; next < layout->end && next->code != '\n'; next++) {
        Line up_to_here = {next, next, width};
        if (next->code == ' ') {
            at_last_break = (Line){next, next + 1, width};
        } else if (next > start && next[-1].code != ' ' &&
                   may_break_between(next[-1].code, next->code)) {
            at_last_break = up_to_here;
        }
        width += next->advance + (next > start ? next->kerning : 0);
        if (width <= layout->room + rounding_slack) continue;
        if (at_last_break.end) return at_last_break;
        if (next > start && layout->splits_words) return up_to_here;
    }
    return (Line){next, next < layout->end ? next + 1 : NULL, width};
}

static jn_vec2 measure(const Layout *layout, float size) {
    jn_vec2 block = {0, 0};
    for (const jn_letter *next = layout->letters; next;) {
        Line line = measure_line(layout, next);
        block = (jn_vec2){jn_max(block.x, line.width * size), block.y + size};
        next = line.next;
    }
    return block;
}

static void add_glyph(jn_scene *scene, const jn_letter *letter, jn_render_quad quad) {
    jn_hud *hud = jn_hud_of(scene);
    jn_glyph_use use = {.font = letter->font, .glyph = letter->glyph, .quad = hud->quads.count};
    if (JN_MAKE_ROOM(&hud->glyphs) && JN_PUSH(&hud->quads, quad)) {
        hud->glyphs.items[hud->glyphs.count++] = use;
    } else {
        jn_fail_memory(scene);
    }
}

/// Typesets the text once from the top of the label's box, with each glyph's quad made from
/// `model`.
static void set_text(jn_scene *scene, const Layout *layout, const jn_label *label,
                     jn_render_quad model) {
    float size = label->size;
    float baseline = layout->font ? own_font_baseline : JN_FONT_BASELINE / JN_FONT_LINE;
    model.position.y = label->box.position.y + baseline * size;
    for (const jn_letter *start = layout->letters; start && model.opacity > 0;) {
        Line line = measure_line(layout, start);
        model.position.x =
            label->box.position.x + (label->box.size.x - line.width * size) * label->align;
        for (const jn_letter *letter = start; letter < line.end; letter++) {
            if (letter > start) model.position.x += letter->kerning * size;
            model.size.y = layout->font && !letter->font ? size * stand_in_scale : size;
            if (letter->code != ' ') add_glyph(scene, letter, model);
            model.position.x += letter->advance * size;
        }
        model.position.y += size;
        start = line.next;
    }
}

void jn_add_label(jn_scene *scene, jn_label label) {
    if (!label.text || label.box.size.x <= 0) return;
    Layout layout = spell(scene, label.text, (jn_asset){0});
    jn_vec2 block = measure(&layout, label.size);
    float shrink = block.x > label.box.size.x ? label.box.size.x / block.x : 1;
    label.size *= shrink;
    label.box.position.y += (label.box.size.y - block.y * shrink) / 2;
    jn_append(&jn_hud_of(scene)->text, "%s\n", label.text);
    set_text(scene, &layout, &label,
             (jn_render_quad){.color = label.color, .opacity = label.opacity});
}

/// False if the text is refused, or if there is none.
static bool lay_out(jn_scene *scene, const char *call, const jn_text_desc *desc, Layout *layout) {
    const float edge_margin = 16;
    if (!jn_begin_presenting(scene, call) ||
        !jn_check_defaults(scene, desc->defaults_, "jn_text_defaults") ||
        !jn_check_placement(scene, desc->anchor, desc->position) ||
        !jn_check_color(scene, "color", desc->color) ||
        !jn_check_range(scene, "opacity", desc->opacity, 0, 1) ||
        !jn_check_range(scene, "size", desc->size, 0, JN_MAX_SIZE) ||
        !jn_check_range(scene, "outline", desc->outline, 0, 1) ||
        !jn_check_range(scene, "width", desc->width, 0, JN_MAX_SIZE) ||
        !jn_check_asset(scene, "font", desc->font, JN_FONT_ASSET) || !desc->text ||
        desc->size == 0) {
        return false;
    }
    const jn_hud *hud = jn_hud_of(scene);
    float whole = hud->rows.width > 0 ? hud->rows.width : hud->area.size.x - edge_margin;
    float inset = jn_abs(desc->position.x) * (desc->anchor % 3 == 1 ? 2.0f : 1.0f);
    *layout = spell(scene, desc->text, desc->font);
    layout->room = (desc->width > 0 ? desc->width : whole - inset) / desc->size;
    // A word that is sliding off the picture stays whole.
    layout->splits_words = desc->width > 0 || inset < whole / 2;
    return true;
}

jn_vec2 jn_measure_text_with(jn_scene *scene, const jn_text_desc *desc) {
    Layout layout;
    if (!lay_out(scene, "jn_measure_text", desc, &layout)) return (jn_vec2){0, 0};
    return measure(&layout, desc->size);
}

void jn_draw_text_with(jn_scene *scene, const jn_text_desc *desc) {
    Layout layout;
    if (!lay_out(scene, "jn_draw_text", desc, &layout)) return;
    jn_hud *hud = jn_hud_of(scene);
    jn_label label = {
        .box = jn_place(hud, desc->anchor, desc->position, measure(&layout, desc->size)),
        .align = (float)(desc->anchor % 3) / 2,
        .size = desc->size,
    };
    if (desc->opacity == 0) return;
    jn_append(&hud->text, "%s\n", desc->text);
    jn_render_quad edge = {.color = {0.08f, 0.07f, 0.16f},
                           .opacity = desc->outline * desc->opacity,
                           .rounding = outline_width * desc->size};
    set_text(scene, &layout, &label, edge);
    set_text(scene, &layout, &label,
             (jn_render_quad){.color = desc->color, .opacity = desc->opacity});
}
