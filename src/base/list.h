/* An intrusive doubly linked list. Zero is an empty list, and an item that is in none. */
#ifndef BASE_LIST_H
#define BASE_LIST_H

#include <stdbool.h>
#include <stddef.h>

typedef struct list_item {
    struct list_item *next, *previous;
    struct list *list;
} list_item;

typedef struct list {
    list_item *first, *last;
} list;

/* The struct that has `item` as its `member`. */
#define OWNER(item, type, member) ((type *)(void *)((char *)(item)-offsetof(type, member)))

static inline void list_remove(list_item *item) {
    if (!item->list)
        return;
    *(item->previous ? &item->previous->next : &item->list->first) = item->next;
    *(item->next ? &item->next->previous : &item->list->last) = item->previous;
    *item = (list_item){0};
}

/* Puts an item that is in no list after `previous`, or with NULL at the front. */
static inline void list_insert(list *items, list_item *previous, list_item *item) {
    list_item **from_before = previous ? &previous->next : &items->first;
    *item = (list_item){*from_before, previous, items};
    *(item->next ? &item->next->previous : &items->last) = item;
    *from_before = item;
}

/* These two move the item from wherever it is. */
static inline void list_append(list *items, list_item *item) {
    list_remove(item);
    list_insert(items, items->last, item);
}

static inline void list_prepend(list *items, list_item *item) {
    list_remove(item);
    list_insert(items, NULL, item);
}

/* Removes and returns the first item, or NULL. */
static inline list_item *list_pop(list *items) {
    list_item *item = items->first;
    if (!item)
        return NULL;
    items->first = item->next;
    *(item->next ? &item->next->previous : &items->last) = NULL;
    *item = (list_item){0};
    return item;
}

#endif
