/* The roster, admission, the card and leaving. */
#include "commands.h"
#include "values.h"

static json_t *round_trip_json(const arnet_peer_info *info) {
    return rounded_json((double)info->round_trip / MILLISECOND);
}

static json_t *roster_entry(const arnet_node *node, uint32_t id, const arnet_peer_info *info) {
    return json_pack("{sI so so ss so so ss ss}", "peer", (json_int_t)id, "name",
                     text_json(info->name), "rtt_ms", round_trip_json(info), "transport",
                     id == arnet_self_id(node) ? "self" : info->transport, "rights",
                     rights_json(info->rights), "identity",
                     hex_json(info->identity, ARNET_KEY_SIZE), "localization",
                     arnet_localization_name(info->localization), "presence",
                     choice_name(presence_choices, info->presence));
}

static json_t *link_entry(const arnet_node *node, uint32_t id, const arnet_peer_info *info) {
    uint32_t self = arnet_self_id(node), host = arnet_host_id(node);
    if (id == self || (self != host && id != host))
        return NULL; /* a guest has just the one link */
    json_t *link = json_pack("{sI so so}", "peer", (json_int_t)id, "rtt_ms", round_trip_json(info),
                             "loss", rounded_json(info->loss));
    const struct {
        const char *key;
        uint64_t count;
    } counters[] = {{"bytes_sent", info->bytes_sent},
                    {"bytes_received", info->bytes_received},
                    {"packets_sent", info->packets_sent},
                    {"packets_received", info->packets_received},
                    {"packets_lost", info->packets_lost},
                    {"queued_bytes", info->queued_bytes},
                    {"window", info->window},
                    {"max_datagram", info->max_datagram},
                    {"rejected", info->rejected}};
    for (size_t i = 0; i < COUNT(counters); i++)
        json_object_set_new(link, counters[i].key, json_integer((json_int_t)counters[i].count));
    return link;
}

static json_t *list_peers(const arnet_node *node, json_t *(*describe)(const arnet_node *, uint32_t,
                                                                      const arnet_peer_info *)) {
    uint32_t ids[ARNET_MAX_PEERS];
    int32_t count = arnet_get_peers(node, ids, COUNT(ids));
    json_t *list = json_array();
    for (int32_t i = 0; i < count; i++) {
        arnet_peer_info info = {.size = sizeof info};
        json_t *entry =
            arnet_get_peer(node, ids[i], &info) < 0 ? NULL : describe(node, ids[i], &info);
        if (entry)
            json_array_append_new(list, entry);
    }
    return list;
}

static enum outcome run_peers(struct call *call) {
    if (!took_all(call))
        return DONE;
    return answer(call, event_new("peers", "{so}", "peers", list_peers(call->node, roster_entry)));
}

static enum outcome run_stats(struct call *call) {
    if (!took_all(call))
        return DONE;
    return answer(call, event_new("stats", "{si so}", "queue_depth", peer_queue_depth(call->peer),
                                  "links", list_peers(call->node, link_entry)));
}

static enum outcome send_away(struct call *call,
                              int32_t (*how)(arnet_node *, uint32_t, uint32_t, const char *)) {
    char text[ARNET_MAX_REASON_TEXT + 1];
    uint32_t guest = take_peer(call);
    if (!span_copy(span_trim(take_rest(call)), text, sizeof text))
        fail(call, "too_large", "TEXT holds at most %d bytes, and no NUL", ARNET_MAX_REASON_TEXT);
    return took_all(call) ? settle(call, how(call->node, guest, 0, text)) : DONE;
}

static enum outcome run_kick(struct call *call) {
    return send_away(call, arnet_kick);
}

static enum outcome run_refuse(struct call *call) {
    return send_away(call, arnet_refuse);
}

static int64_t take_rights(struct call *call) {
    struct span word = span_word(&call->rest);
    int64_t rights;
    if (!parse_rights(word, &rights))
        reject(call, "RIGHTS", RIGHTS_WANTED, word);
    return rights;
}

static enum outcome run_admit(struct call *call) {
    uint32_t guest = take_peer(call);
    /* It has the session's rights for a new guest, which need not be this peer's --rights. */
    arnet_peer_info joiner = {.size = sizeof joiner};
    arnet_get_peer(call->node, guest, &joiner);
    int64_t rights = has_more(call) ? take_rights(call) : joiner.rights;
    return took_all(call) ? settle(call, arnet_admit(call->node, guest, (uint32_t)rights)) : DONE;
}

static enum outcome run_rights(struct call *call) {
    uint32_t guest = take_peer(call);
    uint32_t rights = (uint32_t)take_rights(call);
    return took_all(call) ? settle(call, arnet_set_rights(call->node, guest, rights)) : DONE;
}

static enum outcome run_close(struct call *call) {
    return took_all(call) ? settle(call, arnet_set_closed(call->node, 1)) : DONE;
}

static enum outcome run_open(struct call *call) {
    return took_all(call) ? settle(call, arnet_set_closed(call->node, 0)) : DONE;
}

static enum outcome run_card(struct call *call) {
    bool is_file;
    struct span data = take_data(call, &is_file);
    if (arnet_self_id(call->node) != arnet_host_id(call->node))
        fail(call, "not_authority", "only the host has a card");
    if (!took_all(call))
        return DONE;
    arnet_card card;
    int32_t result = arnet_set_card(call->node, NULL, data.data, (uint32_t)data.size);
    if (result == ARNET_OK)
        result = read_own_card(call->node, &card);
    return result < 0 ? settle(call, result) : answer(call, card_event("card", &card));
}

static enum outcome run_leave(struct call *call) {
    struct peer *peer = call->peer;
    if (!took_all(call))
        return DONE;
    if (!peer->is_parting && peer_is_without_host(peer) && peer_queue_depth(peer) > 0)
        return HELD;
    peer_leave(peer);
    return DONE;
}

const struct command session_commands[] = {
    {"peers", "list who is in the session", run_peers},
    {"stats", "show the depth of the queues, and each link's counters", run_stats},
    {"kick PEER [TEXT]", "host: remove a guest", run_kick},
    {"rights PEER RIGHTS", "host: what a guest may do: all, none, host,draw or all,-succeed",
     run_rights},
    {"admit PEER [RIGHTS]", "host, with --approve: let a joiner in", run_admit},
    {"refuse PEER [TEXT]", "host, with --approve: turn a joiner away", run_refuse},
    {"close", "host: take no new guests", run_close},
    {"open", "host: take new guests again", run_open},
    {"card DATA", "host: up to 427 bytes that anyone who scans can read", run_card},
    {"leave", "deliver what is queued, then go; a host hands over first", run_leave},
    {0}};
