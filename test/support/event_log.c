#include "support/event_log.h"

#include "support/testing.h"

#include <inttypes.h>

static const char *const kind_names[EVENT_KINDS] = {"",
                                                    "joined",
                                                    "refused",
                                                    "left",
                                                    "peer_joined",
                                                    "peer_left",
                                                    "join_request",
                                                    "rights",
                                                    "message",
                                                    "send_progress",
                                                    "receive_progress",
                                                    "cancelled",
                                                    "field",
                                                    "error",
                                                    "spawned",
                                                    "despawned",
                                                    "owner",
                                                    "stroke",
                                                    "erased",
                                                    "anchor",
                                                    "anchor_removed",
                                                    "blob",
                                                    "blob_progress",
                                                    "blob_ready",
                                                    "blob_removed",
                                                    "localization",
                                                    "denied",
                                                    "transport",
                                                    "found",
                                                    "radio"};

static char *copy_bytes(const void *data, size_t size) {
    char *copy = must_allocate(size + 1);
    return size ? memcpy(copy, data, size) : copy;
}

static arnet_value copy_value(const arnet_value *value) {
    arnet_value copy = *value;
    bool has_data = value->kind == ARNET_KIND_TEXT || value->kind == ARNET_KIND_BYTES;
    copy.data = has_data ? copy_bytes(value->data, value->data_size) : NULL;
    return copy;
}

static void copy_change(logged_event *logged, const arnet_field_change *change) {
    size_t size = strlen(change->group) + strlen(change->name) + 2;
    logged->data = must_allocate(size);
    logged->data_size =
        (uint32_t)snprintf(logged->data, size, "%s/%s", change->group, change->name);
    logged->object = change->object;
    logged->old_value = copy_value(change->old_value);
    logged->new_value = copy_value(change->new_value);
}

static void append(event_list *list, logged_event *event) {
    if (list->count == list->capacity) {
        list->capacity = list->capacity * 2 + 16;
        logged_event **grown = realloc(list->events, list->capacity * sizeof(logged_event *));
        if (!grown)
            FAIL("no memory for the event log");
        list->events = grown;
    }
    list->events[list->count++] = event;
}

void event_log_add(event_log *log, const arnet_event *event, uint64_t time) {
    logged_event *logged = must_allocate(sizeof *logged);
    *logged = (logged_event){.kind = event->kind,
                             .code = event->code,
                             .peer = event->peer,
                             .type = event->type,
                             .channel = event->channel,
                             .data_size = event->data_size,
                             .done = event->done,
                             .total = event->total,
                             .id = event->id,
                             .time = time,
                             .position = log->of[ANY_EVENT].count};
    if (event->kind == ARNET_EVENT_FIELD)
        copy_change(logged, event->data);
    else
        logged->data = copy_bytes(event->data, event->data_size);
    append(&log->of[ANY_EVENT], logged);
    append(&log->of[event->kind], logged);
}

void event_log_clear(event_log *log) {
    for (size_t i = 0; i < log->of[ANY_EVENT].count; i++) {
        logged_event *event = log->of[ANY_EVENT].events[i];
        free((void *)event->old_value.data);
        free((void *)event->new_value.data);
        free(event->data);
        free(event);
    }
    for (int kind = 0; kind < EVENT_KINDS; kind++)
        free(log->of[kind].events);
    memset(log, 0, sizeof *log);
}

void event_log_print_tail(const event_log *log, size_t count) {
    const event_list *all = &log->of[ANY_EVENT];
    for (size_t i = all->count > count ? all->count - count : 0; i < all->count; i++) {
        const logged_event *e = all->events[i];
        bool is_binary = e->kind == ARNET_EVENT_MESSAGE || e->kind == ARNET_EVENT_SPAWNED;
        print_error("    %" PRIu64 " ms: %s code=%d peer=%u type=%u channel=%u id=%" PRIu64
                    " size=%u %u/%u %s\n",
                    e->time / MS, kind_names[e->kind], e->code, e->peer, e->type, e->channel, e->id,
                    e->data_size, e->done, e->total, is_binary ? "" : e->data);
    }
}
