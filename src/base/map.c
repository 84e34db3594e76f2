#include "base/map.h"

static uint32_t home_of(const map *table, uint64_t key) {
    uint64_t hash = (key ^ table->seed) * UINT64_C(0x9e3779b97f4a7c15);
    hash = (hash ^ hash >> 32) * UINT64_C(0xd6e8feb86659fd93);
    return (uint32_t)(hash >> 32) & (table->capacity - 1);
}

/* The key's entry, or the free one where it belongs. */
static map_entry *find(const map *table, uint64_t key) {
    uint32_t index = home_of(table, key);
    while (table->entries[index].value.number && table->entries[index].key != key)
        index = (index + 1) & (table->capacity - 1);
    return &table->entries[index];
}

static map_value get(const map *table, uint64_t key) {
    return table->entries ? find(table, key)->value : (map_value){0};
}

static bool grow(map *table) {
    map larger = *table;
    larger.capacity = table->capacity ? table->capacity * 2 : 8;
    larger.entries = memory_allocate_zeroed(table->allocator, larger.capacity * sizeof(map_entry));
    if (!larger.entries)
        return false;
    for (uint32_t i = 0; table->entries && i < table->capacity; i++)
        if (table->entries[i].value.number)
            *find(&larger, table->entries[i].key) = table->entries[i];
    map_clear(table);
    *table = larger;
    return true;
}

static bool put(map *table, uint64_t key, map_value value) {
    if (!get(table, key).number) {
        if ((!table->entries || table->count >= table->capacity / 2) && !grow(table))
            return false;
        table->count++;
    }
    *find(table, key) = (map_entry){key, value};
    return true;
}

void map_clear(map *table) {
    memory_release(table->allocator, table->entries, table->capacity * sizeof(map_entry));
    *table = map_of(table->allocator, table->seed);
}

uint64_t map_get_number(const map *table, uint64_t key) {
    return get(table, key).number;
}
void *map_get(const map *table, uint64_t key) {
    return get(table, key).pointer;
}

bool map_put_number(map *table, uint64_t key, uint64_t number) {
    return put(table, key, (map_value){number});
}

bool map_put(map *table, uint64_t key, void *pointer) {
    map_value value = {0}; /* a pointer may be narrower than the number */
    value.pointer = pointer;
    return put(table, key, value);
}

void map_remove(map *table, uint64_t key) {
    if (!get(table, key).number)
        return;
    uint32_t mask = table->capacity - 1;
    uint32_t hole = (uint32_t)(find(table, key) - table->entries);
    /* Pull back each later entry whose search passes the hole, so that no search stops short. */
    for (uint32_t i = (hole + 1) & mask; table->entries[i].value.number; i = (i + 1) & mask) {
        if (((i - home_of(table, table->entries[i].key)) & mask) >= ((i - hole) & mask)) {
            table->entries[hole] = table->entries[i];
            hole = i;
        }
    }
    table->entries[hole] = (map_entry){0};
    table->count--;
}

void *map_next(const map *table, uint32_t *cursor) {
    while (*cursor < table->capacity) {
        void *pointer = table->entries[(*cursor)++].value.pointer;
        if (pointer)
            return pointer;
    }
    return NULL;
}
