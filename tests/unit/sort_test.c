/// The `qsort` that games get.
#include "support.h"

void jn_qsort_(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

enum { MOST = 600 };

/// Of an odd size, which no word divides.
typedef struct Item {
    uint8_t key;
    uint8_t place[2];
} Item;

static int by_key(const void *a, const void *b) {
    return ((const Item *)a)->key - ((const Item *)b)->key;
}

static int by_first_byte(const void *a, const void *b) {
    return *(const uint8_t *)a - *(const uint8_t *)b;
}

TEST(items_are_sorted_and_equal_ones_keep_their_order) {
    uint32_t random = 1;
    for (uint32_t count = 0; count <= MOST; count++) {
        Item items[MOST];
        Item wanted[MOST];
        for (uint32_t i = 0; i < count; i++) {
            random = random * 1664525 + 1013904223;
            items[i] = (Item){(uint8_t)((random >> 16) % (1 + count % 37)),
                              {(uint8_t)i, (uint8_t)(i >> 8)}};
        }
        size_t filled = 0;
        for (int key = 0; key < 37; key++) {
            for (uint32_t i = 0; i < count; i++) {
                if (items[i].key == key) wanted[filled++] = items[i];
            }
        }
        jn_qsort_(items, count, sizeof *items, by_key);
        assert_memory_equal(items, wanted, count * sizeof *items);
    }
}

TEST(items_of_every_size_move_whole) {
    enum { COUNT = 7, LARGEST = 70 };
    for (size_t size = 1; size <= LARGEST; size++) {
        uint8_t items[COUNT * LARGEST];
        uint8_t wanted[COUNT * LARGEST];
        for (size_t i = 0; i < COUNT; i++) {
            size_t key = i * 3 % COUNT;
            for (size_t byte = 0; byte < size; byte++)
                items[i * size + byte] = wanted[key * size + byte] = (uint8_t)(key + COUNT * byte);
        }
        jn_qsort_(items, COUNT, size, by_first_byte);
        assert_memory_equal(items, wanted, COUNT * size);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(items_are_sorted_and_equal_ones_keep_their_order),
        cmocka_unit_test(items_of_every_size_move_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
