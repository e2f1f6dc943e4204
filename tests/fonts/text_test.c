/// Text in real fonts, and images, as far as the frame's packet.
#include "system_fonts.h"

#include "assets/image.h"
#include "run/session/session.h"
#include "sim/loads/assets.h"
#include "view/hud/hud.h"
#include "view/present.h"

static jn_file_contents read_asset(const void *context, jn_file_place place, const char *path,
                                   size_t limit) {
    (void)context, (void)place, (void)limit;
    if (strcmp(path, "latin.ttf") == 0) return read_system_font(LATIN_FONT);
    if (strcmp(path, "japanese.ttf") == 0) return read_system_font(JAPANESE_FONT);
    return (jn_file_contents){.bytes = calloc(1, 9), .size = 8};
}

static jn_scene *open_scene(void) {
    static const jn_decoder_choice decoders[] = {
        {".ttf", &jn_font_decoder}, {".png", &jn_image_decoder}, {NULL, NULL}};
    jn_session_desc session = {.files = {.read = read_asset, .decoders = decoders}};
    return jn_create_scene(&empty_game, &session, NULL, 1);
}

static void close_scene(jn_scene *scene) {
    assert_string_equal(jn_take_error(scene).message, "");
    jn_destroy_scene(scene);
}

typedef struct Sample {
    const char *font;
    const char *text;
    float size;
    float width;
    jn_vec2 measured;
    jn_render_hud hud;
} Sample;

static void draw_sample(jn_scene *scene, void *context) {
    Sample *sample = context;
    jn_text_desc desc = jn_text_defaults();
    desc.text = sample->text;
    desc.font = sample->font ? jn_load(scene, sample->font) : (jn_asset){0};
    desc.size = sample->size;
    desc.width = sample->width;
    desc.outline = 0;
    sample->measured = jn_measure_text_with(scene, &desc);
    jn_draw_text_with(scene, &desc);
}

static jn_render_hud present(jn_scene *scene, void (*draw)(jn_scene *, void *), void *context) {
    jn_frame_request request = {
        .width = 1280, .height = 720, .draw_over = draw, .context = context};
    return jn_present(scene, &request)->hud;
}

static void load_now(jn_scene *scene, const char *path) {
    jn_load(scene, path);
    jn_load_all_files(scene);
}

static Sample show(jn_scene *scene, const char *font, const char *text, float size, float width) {
    Sample sample = {.font = font, .text = text, .size = size, .width = width};
    if (font) load_now(scene, font);
    sample.hud = present(scene, draw_sample, &sample);
    return sample;
}

/// Whether the first glyph has ink at that pixel.
static bool inked(const jn_render_hud *hud, float x, float y) {
    const jn_render_quad *quad = hud->quads;
    jn_vec2 share = {(x - quad->position.x) / quad->size.x, (y - quad->position.y) / quad->size.y};
    if (share.x < 0 || share.x >= 1 || share.y < 0 || share.y >= 1) return false;
    int column = (int)(quad->atlas_position.x + share.x * quad->atlas_size.x);
    int row = (int)(quad->atlas_position.y + share.y * quad->atlas_size.y);
    return hud->atlas.texels[row * hud->atlas.width + column] >= 128;
}

/// How many strokes a line across, or down, the first glyph meets.
static int strokes(Sample sample, bool down, float share) {
    int count = 0;
    bool was_inked = false;
    for (int step = 0; step < 200; step++) {
        bool now = down ? inked(&sample.hud, share * sample.measured.x, (float)step)
                        : inked(&sample.hud, (float)step, share * sample.measured.y);
        count += now && !was_inked;
        was_inked = now;
    }
    return count;
}

TEST(latin_cyrillic_and_japanese_glyphs_have_their_shapes) {
    jn_scene *scene = open_scene();
    assert_int_equal(strokes(show(scene, "latin.ttf", "E", 100, 0), true, 0.6f), 3);
    assert_int_equal(strokes(show(scene, "latin.ttf", "É", 100, 0), true, 0.55f), 4);
    assert_int_equal(strokes(show(scene, "latin.ttf", "Ш", 100, 0), false, 0.5f), 3);
    assert_int_equal(strokes(show(scene, "japanese.ttf", "目", 100, 0), true, 0.5f), 4);
    assert_int_equal(strokes(show(scene, "japanese.ttf", "川", 100, 0), false, 0.4f), 3);
    assert_int_equal(strokes(show(scene, NULL, "Ē", 100, 0), true, 0.5f), 4);
    close_scene(scene);
}

TEST(pairs_are_kerned) {
    jn_scene *scene = open_scene();
    float apart = show(scene, "latin.ttf", "A", 100, 0).measured.x +
                  show(scene, "latin.ttf", "V", 100, 0).measured.x;
    assert_true(show(scene, "latin.ttf", "AV", 100, 0).measured.x < apart - 3);
    close_scene(scene);
}

TEST(text_wraps_at_spaces_between_kanji_and_within_too_long_a_word) {
    jn_scene *scene = open_scene();
    jn_vec2 word = show(scene, "latin.ttf", "Привет", 40, 0).measured;
    jn_vec2 both = show(scene, "latin.ttf", "Привет мир", 40, word.x).measured;
    assert_true(both.x == word.x && both.y == 80);
    assert_near(show(scene, "latin.ttf", "Привет", 40, 0.7f * word.x).measured.y, 80, 0);

    float three = show(scene, "japanese.ttf", "日本語", 40, 0).measured.x;
    assert_near(show(scene, "japanese.ttf", "日本語の文章です", 40, three).measured.y, 120, 0);
    // A full stop never starts a line, so the kanji before it comes along.
    assert_near(show(scene, "japanese.ttf", "日本語。", 40, three).measured.x, three * 2 / 3, 0.01);
    close_scene(scene);
}

TEST(the_built_in_font_stands_in_for_missing_glyphs_and_broken_fonts) {
    jn_scene *scene = open_scene();
    assert_int_equal(strokes(show(scene, "latin.ttf", "目", 100, 0), true, 0.5f), 2);
    float built_in = show(scene, NULL, "Hello \xff", 40, 0).measured.x;
    assert_near(show(scene, "broken.ttf", "Hello \xff", 40, 0).measured.x, built_in, 0);
    assert_contains(jn_take_error(scene).message, "broken.ttf: this is not a TrueType font");
    close_scene(scene);
}

static void spell_kanji(jn_string *text, uint32_t first, int count, const jn_font *font) {
    jn_string_truncate(text, 0);
    for (uint32_t code = first; count > 0; code++) {
        if (!font->find(font, code)) continue;
        jn_append(text, "%c%c%c", 0xe0 | code >> 12, 0x80 | (code >> 6 & 63), 0x80 | (code & 63));
        count--;
    }
}

TEST(thousands_of_glyphs_all_show_from_an_atlas_of_bounded_size) {
    jn_scene *scene = open_scene();
    load_now(scene, "japanese.ttf");
    const jn_font *font = jn_find_asset(&scene->sim, jn_load(scene, "japanese.ttf"))->data;
    jn_string text = {0};
    const int counts[] = {900, 900, 2500, 10};
    for (uint32_t page = 0; page < JN_LENGTH(counts); page++) {
        spell_kanji(&text, 0x4e00 + 0x1000 * (page % 3), counts[page], font);
        jn_render_hud hud = show(scene, "japanese.ttf", jn_string_text(&text), 30, 0).hud;
        assert_int_equal(hud.quad_count, counts[page]);
        assert_true(hud.atlas.width * hud.atlas.height <= 4 << 20);
        for (uint32_t i = 0; i < hud.quad_count; i++)
            assert_true(hud.quads[i].size.x > 0 && hud.quads[i].atlas_size.x > 0);
        uint64_t id = hud.atlas.id;
        hud = show(scene, "japanese.ttf", jn_string_text(&text), 30, 0).hud;
        assert_int_equal(hud.atlas.id, id);
        bool is_sharp = hud.quads[0].atlas_size.x > hud.quads[0].size.x;
        assert_int_equal(is_sharp, counts[page] < 2500);
    }
    jn_string_free(&text);
    close_scene(scene);
}

TEST(a_renderer_that_takes_only_the_changed_rows_has_the_whole_atlas) {
    jn_scene *scene = open_scene();
    uint8_t *copy = calloc(JN_ATLAS_SIDE, JN_ATLAS_SIDE);
    uint64_t id = 1;
    int partial_updates = 0;
    for (int letter = 0; letter < 150; letter++) {
        const char text[] = {(char)('!' + letter % 90), 0};
        jn_render_atlas atlas = show(scene, "latin.ttf", text, letter % 7 ? 90 : 30, 0).hud.atlas;
        bool partial = atlas.earlier_id == id;
        size_t width = (size_t)atlas.width;
        size_t start = partial ? (size_t)atlas.first_changed_row * width : 0;
        memcpy(copy + start, atlas.texels + start,
               (size_t)(partial ? atlas.changed_rows : atlas.height) * width);
        assert_true(memcmp(copy, atlas.texels, width * (size_t)atlas.height) == 0);
        partial_updates += partial;
        id = atlas.id;
    }
    assert_true(partial_updates > 140);
    free(copy);
    close_scene(scene);
}

static void draw_broken_image(jn_scene *scene, void *context) {
    (void)context;
    jn_draw_image(scene, .image = jn_load(scene, "broken.png"), .anchor = JN_BOTTOM_RIGHT,
                  .size.x = 80);
}

TEST(an_image_shows_nothing_while_it_loads_and_the_placeholder_if_that_fails) {
    jn_scene *scene = open_scene();
    assert_int_equal(present(scene, draw_broken_image, NULL).quad_count, 0);
    jn_load_all_files(scene);
    assert_int_equal(jn_take_error(scene).code, JN_ERR_BAD_ASSET);
    jn_render_hud hud = present(scene, draw_broken_image, NULL);
    assert_int_equal(hud.quads[0].image->id, jn_placeholder_image()->id);
    assert_true(hud.quads[0].position.x == 1200 && hud.quads[0].position.y == 640);
    close_scene(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(latin_cyrillic_and_japanese_glyphs_have_their_shapes),
        cmocka_unit_test(pairs_are_kerned),
        cmocka_unit_test(text_wraps_at_spaces_between_kanji_and_within_too_long_a_word),
        cmocka_unit_test(the_built_in_font_stands_in_for_missing_glyphs_and_broken_fonts),
        cmocka_unit_test(thousands_of_glyphs_all_show_from_an_atlas_of_bounded_size),
        cmocka_unit_test(a_renderer_that_takes_only_the_changed_rows_has_the_whole_atlas),
        cmocka_unit_test(an_image_shows_nothing_while_it_loads_and_the_placeholder_if_that_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
