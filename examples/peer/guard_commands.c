/* What a host can do about a member that misbehaves. */
#include "commands.h"
#include "values.h"

#include <string.h>

static enum outcome run_ban(struct call *call) {
    arnet_peer_info guest = {.size = sizeof guest};
    uint32_t id = take_peer(call);
    if (took_all(call) && arnet_get_peer(call->node, id, &guest) < 0)
        fail(call, "not_found", "no peer has the id %u", id);
    if (!call->failed)
        settle(call, arnet_ban(call->node, guest.identity, 1));
    if (call->failed)
        return DONE;
    return answer(call, event_new("banned", "{sI so}", "peer", (json_int_t)id, "identity",
                                  hex_json(guest.identity, ARNET_KEY_SIZE)));
}

static enum outcome run_unban(struct call *call) {
    struct span identity = take_hex(call);
    if (identity.size != ARNET_KEY_SIZE)
        return fail(call, "bad_command", "IDENTITY must be the 64 hex digits that `ban` printed");
    if (!took_all(call))
        return DONE;
    return settle(call, arnet_ban(call->node, (const uint8_t *)identity.data, 0));
}

static enum outcome run_code(struct call *call) {
    char code[ARNET_MAX_CODE + 1] = "", before[sizeof code];
    snprintf(before, sizeof before, "%s", arnet_code(call->node));
    struct span wanted = span_trim(take_rest(call));
    if (!span_is(wanted, "random") && !span_copy(wanted, code, sizeof code))
        return fail(call, "too_large", "a code holds at most %d bytes, and no NUL", ARNET_MAX_CODE);
    if (wanted.size)
        settle(call, arnet_set_code(call->node, code));
    /* A change has an event of the library's. */
    bool is_answered = call->failed || strcmp(before, arnet_code(call->node)) != 0;
    return is_answered ? DONE : answer(call, code_event(call->peer, before));
}

#define AT(member) ((int64_t)offsetof(arnet_limits, member))

static const struct choice limit_names[] = {{"objects", AT(objects)},
                                            {"strokes", AT(strokes)},
                                            {"points", AT(points)},
                                            {"fields", AT(fields)},
                                            {"field-bytes", AT(field_bytes)},
                                            {"anchors", AT(anchors)},
                                            {"blobs", AT(blobs)},
                                            {"blob-bytes", AT(blob_bytes)},
                                            {"message-rate", AT(message_rate)},
                                            {"byte-rate", AT(byte_rate)},
                                            {"buffered-bytes", AT(buffered_bytes)},
                                            {0}};

static void take_limit(struct call *call, arnet_limits *limits, json_t *named) {
    int64_t offset = take_choice(call, "NAME", limit_names);
    uint32_t limit = take_keyword(call, "unlimited")
                         ? ARNET_UNLIMITED
                         : (uint32_t)take_integer(call, "N", 1, ARNET_UNLIMITED);
    if (call->failed)
        return;
    memcpy((char *)limits + offset, &limit, sizeof limit);
    json_object_set_new(named, choice_name(limit_names, offset), json_integer(limit));
}

static enum outcome run_limits(struct call *call) {
    arnet_limits limits = {.size = sizeof limits};
    json_t *named = json_object();
    for (bool more = !take_keyword(call, "default"); more; more = !call->failed && has_more(call))
        take_limit(call, &limits, named);
    if (took_all(call))
        settle(call, arnet_set_limits(call->node, &limits));
    if (!call->failed)
        answer(call, event_new("limits", "{sO}", "limits", named));
    json_decref(named);
    return DONE;
}

const struct command guard_commands[] = {
    {"ban PEER", "host: remove a guest, and refuse its identity from now on", run_ban},
    {"unban IDENTITY", "host: undo that", run_unban},
    {"code [NEW|random]", "show the session's code; host: change it", run_code},
    {"limits NAME N ...|default",
     "host: what each guest may use, such as objects 10 message-rate 500; the rest as by default",
     run_limits},
    {0}};
