/// Fonts that are cut short, inconsistent, cyclic or too large. Sanitizers judge the reads.
#include "system_fonts.h"
#include "ttf.h"

#include "base/mix.h"

typedef struct Decoded {
    jn_font *font;
    jn_decoding job;
} Decoded;

/// Decodes a copy of exactly that size, so that a read past its end is seen.
static Decoded decode(const void *bytes, size_t size) {
    Decoded result = {.job = {.bytes = malloc(size ? size : 1), .size = size}};
    memcpy(result.job.bytes, bytes, size);
    result.font = jn_font_decoder.decode(&result.job);
    free(result.job.bytes);
    assert_true((result.font != NULL) == (result.job.problem[0] == 0));
    return result;
}

static void use_and_destroy(jn_font *font, uint32_t codes, uint32_t bakes) {
    uint32_t last = 0;
    for (uint32_t code = 0; code < codes; code++) {
        uint32_t glyph = font->find(font, code);
        assert_true(isfinite(font->advance(font, glyph) + font->kerning(font, last, glyph)));
        last = code % 2 ? glyph : font->find(font, 'A' + code % 26);
        if (code < ' ' || code >= ' ' + bakes) continue;
        jn_glyph_field field;
        assert_true(font->bake(font, glyph, 16, 3, &field));
        assert_true(field.width <= JN_GLYPH_MAX_SIDE && field.height <= JN_GLYPH_MAX_SIDE);
        free(field.texels);
    }
    jn_font_decoder.destroy(font);
}

/// Its space is a square, and is glyph 1.
static Ttf begin_font(void) {
    const TtfPoint square[] = {{0, 0, false}, {0, 500, false}, {500, 500, false}, {500, 0, true}};
    Ttf font = {0};
    ttf_add_glyph(&font, 500, NULL, 0);
    ttf_add_glyph(&font, 600, square, 4);
    return font;
}

static jn_string small_font(void) {
    Ttf font = begin_font();
    ttf_add_composite(&font, 1, 2, 100);
    ttf_add_composite(&font, 2, 3, -50);
    ttf_add_kerning(&font, ' ', '!', -250);
    return ttf_finish(&font);
}

static void expect_refusal(Ttf *font, const char *cause) {
    jn_string file = ttf_finish(font);
    Decoded result = decode(file.bytes.items, file.bytes.count);
    assert_contains(result.job.problem, cause);
    jn_string_free(&file);
}

TEST(a_sound_font_is_read_and_every_shorter_one_is_refused) {
    jn_string file = small_font();
    jn_font *font = decode(file.bytes.items, file.bytes.count).font;
    assert_non_null(font);
    assert_near(font->advance(font, font->find(font, ' ')), 0.6, 1e-6);
    assert_near(font->kerning(font, 1, 2), -0.25, 1e-6);
    use_and_destroy(font, 128, 3);
    for (size_t size = 0; size < file.bytes.count; size++)
        assert_null(decode(file.bytes.items, size).font);
    jn_string_free(&file);
}

TEST(overlapping_contours_leave_no_seam) {
    const TtfPoint halves[] = {{0, 0, false},     {0, 500, false}, {300, 500, false},
                               {300, 0, true},    {200, 0, false}, {200, 500, false},
                               {500, 500, false}, {500, 0, true}};
    Ttf ttf = begin_font();
    ttf_add_glyph(&ttf, 600, halves, 8);
    jn_string file = ttf_finish(&ttf);
    jn_font *font = decode(file.bytes.items, file.bytes.count).font;
    if (!font) abort();
    jn_glyph_field whole;
    jn_glyph_field joined;
    assert_true(font->bake(font, 1, 47, 5, &whole));
    assert_true(font->bake(font, 2, 47, 5, &joined));
    for (int x = 0; x < whole.width; x++) {
        int texel = whole.height / 2 * whole.width + x;
        assert_true(joined.texels[texel] >= jn_min(whole.texels[texel], 170) - 1);
    }
    free(whole.texels);
    free(joined.texels);
    jn_font_decoder.destroy(font);
    jn_string_free(&file);
}

TEST(composite_glyphs_cannot_loop_or_multiply_without_end) {
    Ttf font = begin_font();
    ttf_add_composite(&font, 3, 1, 0);
    ttf_add_composite(&font, 2, 1, 0);
    expect_refusal(&font, "is a part of itself");

    const struct {
        int first_part, copies, levels, shift;
        const char *cause;
    } cases[] = {
        {1, 1, 20, 0, "nested too deeply"},    {0, 60, 6, 0, "too many points"},
        {1, 65, 1, 0, "too many parts"},       {1, 1, 2, 30000, "too large"},
        {99, 1, 1, 0, "part that is missing"},
    };
    for (size_t i = 0; i < JN_LENGTH(cases); i++) {
        font = begin_font();
        for (int level = 0; level < cases[i].levels; level++) {
            ttf_add_composite(&font, level ? level + 1 : cases[i].first_part, cases[i].copies,
                              cases[i].shift);
        }
        expect_refusal(&font, cases[i].cause);
    }
}

TEST(other_kinds_of_font_are_named_with_a_way_to_convert_them) {
    Decoded result = decode("OTTO\0\0\0\0\0\0\0\0", 12);
    assert_contains(result.job.problem, "CFF outlines; convert");
    result = decode("wOF2\0\0\0\0\0\0\0\0", 12);
    assert_contains(result.job.problem, "WOFF");
}

/// Changes a few bytes in a range, `rounds` times. Returns how many results were refused.
static int mutate(char *bytes, size_t size, size_t start, size_t length, int rounds, uint32_t codes,
                  uint32_t bakes) {
    static const uint8_t telling[] = {0, 1, 2, 0x7f, 0x80, 0xff};
    uint64_t random = start;
    int refused = 0;
    char *original = malloc(length);
    memcpy(original, bytes + start, length);
    for (int round = 0; round < rounds; round++) {
        for (int change = 0; change <= round % 4; change++) {
            uint32_t value = jn_next_random(&random);
            size_t place = start + jn_next_random(&random) % length;
            bytes[place] = (char)(value % 2 ? value >> 8 : telling[(value >> 8) % sizeof telling]);
        }
        jn_font *font = decode(bytes, size).font;
        refused += font == NULL;
        if (font) use_and_destroy(font, codes, bakes);
        memcpy(bytes + start, original, length);
    }
    free(original);
    return refused;
}

TEST(seeded_damage_to_a_small_font_is_refused_or_harmless) {
    jn_string file = small_font();
    int refused = mutate(file.bytes.items, file.bytes.count, 0, file.bytes.count, 4000, 64, 3);
    assert_true(refused > 1000 && refused < 3000);
    jn_string_free(&file);
}

static size_t number_at(const char *bytes) {
    const uint8_t *next = (const uint8_t *)bytes;
    return (size_t)next[0] << 24 | (size_t)next[1] << 16 | (size_t)next[2] << 8 | next[3];
}

TEST(seeded_damage_to_each_table_of_a_real_font_is_refused_or_harmless) {
    jn_file_contents file = read_system_font(LATIN_FONT);
    int tables = 0;
    int refused = 0;
    for (const char *entry = file.bytes + 12; entry < file.bytes + 12 + (size_t)16 * file.bytes[5];
         entry += 16) {
        const char tag[5] = {entry[0], entry[1], entry[2], entry[3]};
        if (!strstr("GPOS cmap glyf kern loca", tag)) continue;
        size_t length = number_at(entry + 12);
        bool is_glyf = strcmp(tag, "glyf") == 0;
        refused += mutate(file.bytes, file.size, number_at(entry + 8), is_glyf ? 8000 : length, 60,
                          0x600, is_glyf ? 60 : 0);
        tables++;
    }
    assert_int_equal(tables, 5);
    assert_true(refused > 30 && refused < 270);
    free(file.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_font_is_read_and_every_shorter_one_is_refused),
        cmocka_unit_test(overlapping_contours_leave_no_seam),
        cmocka_unit_test(composite_glyphs_cannot_loop_or_multiply_without_end),
        cmocka_unit_test(other_kinds_of_font_are_named_with_a_way_to_convert_them),
        cmocka_unit_test(seeded_damage_to_a_small_font_is_refused_or_harmless),
        cmocka_unit_test(seeded_damage_to_each_table_of_a_real_font_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
