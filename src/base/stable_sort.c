/// The `qsort` that games get. C libraries leave equal items in different orders, so this one is
/// stable: a merge sort that works in place, and so needs no memory and cannot fail.
#include <stddef.h>

typedef struct Sort {
    char *items;
    size_t size;
    int (*compare)(const void *, const void *);
} Sort;

static int compare_at(const Sort *sort, size_t earlier, size_t later) {
    return sort->compare(sort->items + earlier * sort->size, sort->items + later * sort->size);
}

static void reverse(const Sort *sort, size_t first, size_t end) {
    for (; first + 1 < end; first++, end--) {
        char *low = sort->items + first * sort->size;
        char *high = sort->items + (end - 1) * sort->size;
        for (size_t i = 0; i < sort->size; i++) {
            char byte = low[i];
            low[i] = high[i];
            high[i] = byte;
        }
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
