/* The events of the shared world, as the command's. */
#include "peer.h"
#include "values.h"

static json_t *object_event(const char *name, const arnet_event *event) {
    return event_new(name, "{so sI sI}", "id", id_json(event->id), "prefab",
                     (json_int_t)event->type, "owner", (json_int_t)event->peer);
}

static json_t *stroke_event(const arnet_event *event) {
    if (!(event->code & ARNET_STROKE_ENDED))
        return NULL;
    return event_new("stroke", "{so sI sI}", "id", id_json(event->id), "author",
                     (json_int_t)event->peer, "count", (json_int_t)event->total);
}

static json_t *named_event(const char *name, const arnet_event *event) {
    return event_new(name, "{so so so*}", "id", id_json(event->id), "name", text_json(event->data),
                     "size", event->kind == ARNET_EVENT_BLOB ? json_integer(event->total) : NULL);
}

static json_t *blob_removed(const arnet_event *event) {
    json_t *json = named_event("blob_removed", event);
    json_object_set_new(json, "lost", json_boolean(event->code == ARNET_ERROR_LOST));
    return json;
}

static const char *cause_of_denial(int32_t code) {
    switch (code) {
    case ARNET_ERROR_CONFLICT:
        return "another peer was first";
    case ARNET_ERROR_NOT_FOUND:
        return "it is gone";
    case ARNET_ERROR_NOT_AUTHORITY:
        return "it is not yours";
    case ARNET_ERROR_NOT_PERMITTED:
        return "you lack the right";
    case ARNET_ERROR_LIMIT:
        return "it is over a limit";
    default:
        return arnet_error_name(code);
    }
}

static json_t *denial(const arnet_event *event) {
    char message[128];
    snprintf(message, sizeof message, "the host refused your request on %llu: %s",
             (unsigned long long)event->id, cause_of_denial(event->code));
    json_t *json = error_event(arnet_error_name(event->code), message);
    json_object_set_new(json, "id", id_json(event->id));
    return json;
}

json_t *world_event(const arnet_event *event) {
    switch (event->kind) {
    case ARNET_EVENT_SPAWNED:
        return object_event("spawned", event);
    case ARNET_EVENT_DESPAWNED:
        return object_event("despawned", event);
    case ARNET_EVENT_OWNER:
        return object_event("owner", event);
    case ARNET_EVENT_STROKE:
        return stroke_event(event);
    case ARNET_EVENT_ERASED:
        return event_new("erased", "{so sI}", "id", id_json(event->id), "author",
                         (json_int_t)event->peer);
    case ARNET_EVENT_ANCHOR:
        return named_event("anchor", event);
    case ARNET_EVENT_ANCHOR_REMOVED:
        return named_event("anchor_removed", event);
    case ARNET_EVENT_BLOB:
        return named_event("blob", event);
    case ARNET_EVENT_BLOB_REMOVED:
        return blob_removed(event);
    case ARNET_EVENT_BLOB_PROGRESS:
        return event_new("progress", "{so sI sI}", "blob", id_json(event->id), "done",
                         (json_int_t)event->done, "total", (json_int_t)event->total);
    case ARNET_EVENT_LOCALIZATION:
        return event_new("localization", "{sI ss}", "peer", (json_int_t)event->peer, "state",
                         arnet_localization_name(event->code));
    case ARNET_EVENT_DENIED:
        return denial(event);
    default:
        return NULL;
    }
}
