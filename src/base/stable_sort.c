/// The `qsort` that games get. C libraries leave equal items in different orders, so this one is
/// stable: a merge sort that works in place, and so needs no memory and cannot fail.
#include <stddef.h>
#include <string.h>

enum { LARGE_PIECE = 16, SMALL_PIECE = 4 };

typedef struct Sort {
    char *items;
    size_t size;
    int (*compare)(const void *, const void *);
} Sort;

static int compare_at(const Sort *sort, size_t earlier, size_t later) {
    return sort->compare(sort->items + earlier * sort->size, sort->items + later * sort->size);
}

/// Inlined with a constant size, this is two loads and two stores, at any alignment.
static inline void swap_piece(char *a, char *b, size_t size) {
    char held[LARGE_PIECE];
    memcpy(held, a, size);
    memcpy(a, b, size);
    memcpy(b, held, size);
}

static void swap_items(char *a, char *b, size_t size) {
    size_t done = 0;
    for (; size - done >= LARGE_PIECE; done += LARGE_PIECE)
        swap_piece(a + done, b + done, LARGE_PIECE);
    for (; size - done >= SMALL_PIECE; done += SMALL_PIECE)
        swap_piece(a + done, b + done, SMALL_PIECE);
    for (; done < size; done++)
        swap_piece(a + done, b + done, 1);
}

static void reverse(const Sort *sort, size_t first, size_t end) {
    for (; first + 1 < end; first++, end--) {
        swap_items(sort->items + first * sort->size, sort->items + (end - 1) * sort->size,
                   sort->size);
    }
}

/// The place in a sorted run where `pivot`, an item of the neighbouring run, belongs.
static size_t place_of(const Sort *sort, size_t pivot, size_t first, size_t end) {
    while (first < end) {
        size_t probe = first + (end - first) / 2;
        int goes_later = pivot < probe ? compare_at(sort, pivot, probe) > 0
                                       : compare_at(sort, probe, pivot) <= 0;
        if (goes_later) {
            first = probe + 1;
        } else {
            end = probe;
        }
    }
    return first;
}

/// Cuts the longer run in half and the other to match, swaps the inner pieces, and merges each
/// side.
static void merge(const Sort *sort, size_t first, size_t middle, size_t end) {
    if (first == middle || middle == end || compare_at(sort, middle - 1, middle) <= 0) return;
    if (end - first == 2) {
        reverse(sort, first, end);
        return;
    }
    size_t left = first + (middle - first) / 2;
    size_t right = middle + (end - middle) / 2;
    if (middle - first >= end - middle) {
        right = place_of(sort, left, middle, end);
    } else {
        left = place_of(sort, right, first, middle);
    }
    reverse(sort, left, middle);
    reverse(sort, middle, right);
    reverse(sort, left, right);
    size_t joint = left + (right - middle);
    merge(sort, first, left, joint);
    merge(sort, joint, right, end);
}

static void sort_range(const Sort *sort, size_t first, size_t end) {
    if (end - first < 2) return;
    size_t middle = first + (end - first) / 2;
    sort_range(sort, first, middle);
    sort_range(sort, middle, end);
    merge(sort, first, middle, end);
}

void jn_qsort_(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    sort_range(&(Sort){items, size, compare}, 0, count);
}
