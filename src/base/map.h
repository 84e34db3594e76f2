/* A hash table from 64-bit keys to non-zero values or pointers. */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include "base/memory.h"

typedef union map_value {
    uint64_t number;
    void *pointer;
} map_value;

typedef struct map_entry {
    uint64_t key;
    map_value value; /* all zero in a free entry */
} map_entry;

typedef struct map {
    const arnet_allocator *allocator;
    map_entry *entries;
    uint64_t seed;
    uint32_t capacity, count;
} map;

/* Where a peer chooses the keys, a secret `seed` keeps it from making them collide. */
static inline map map_of(const arnet_allocator *allocator, uint64_t seed) {
    return (map){.allocator = allocator, .seed = seed};
}

/* Empties it and returns its memory. It stays usable. */
void map_clear(map *table);

/* 0 or NULL if the key is absent. */
uint64_t map_get_number(const map *table, uint64_t key);
void *map_get(const map *table, uint64_t key);

/* Replacing a value cannot fail. */
bool map_put_number(map *table, uint64_t key, uint64_t number);
bool map_put(map *table, uint64_t key, void *pointer);

void map_remove(map *table, uint64_t key);

/* Walks the pointers, from a cursor of 0 until NULL. The table must not change meanwhile. */
void *map_next(const map *table, uint32_t *cursor);

#endif
