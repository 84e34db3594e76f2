#include "commands.h"

/* The node drops an unreliable message that has waited a second, so a script may run only this far
 * ahead of the link. */
enum { UNRELIABLE_LEAD = 50 * MILLISECOND, MESSAGE_OVERHEAD = 8 };

static const struct choice audiences[] = {{"all", ARNET_TO_ALL},
                                          {"others", ARNET_TO_OTHERS},
                                          {"host", ARNET_TO_HOST},
                                          {"none", ARNET_TO_LIST},
                                          {0}};

static void take_recipients(struct call *call, arnet_message *message,
                            uint32_t list[ARNET_MAX_PEERS]) {
    struct span word = span_word(&call->rest), rest = word, item;
    int64_t to;
    if (parse_choice(word, audiences, &to) || parse_integer(word, 1, MAX_PEER_ID, &to)) {
        message->to = (uint32_t)to;
        return;
    }
    message->to = ARNET_TO_LIST;
    message->peers = list;
    for (bool more = true; more;) {
        more = span_split(&rest, ',', &item);
        if (message->peer_count == ARNET_MAX_PEERS || !parse_integer(item, 1, MAX_PEER_ID, &to)) {
            reject(call, "TO", "all, others, host, none, a peer id or a list such as 2,3", word);
            return;
        }
        list[message->peer_count++] = (uint32_t)to;
    }
}

/* Microseconds that the fastest link needs for `size` bytes, at a window a round trip. */
static uint64_t time_to_send(const arnet_node *node, uint32_t to, uint64_t size) {
    uint32_t peers[ARNET_MAX_PEERS] = {to};
    int32_t count = to <= MAX_PEER_ID ? 1 : arnet_get_peers(node, peers, COUNT(peers));
    uint64_t shortest = ARNET_NEVER;
    for (int32_t i = 0; i < count; i++) {
        arnet_peer_info link = {.size = sizeof link};
        if (arnet_get_peer(node, peers[i], &link) < 0 || link.window == 0)
            continue;
        uint64_t time = size * link.round_trip / link.window;
        shortest = time < shortest ? time : shortest;
    }
    return shortest == ARNET_NEVER ? 0 : shortest;
}

static enum outcome send_unreliable(struct call *call, const arnet_message *message) {
    uint64_t now = arnet_now(call->node), *out_at = &call->peer->unreliable_out_at;
    if (*out_at > now + UNRELIABLE_LEAD)
        return RETRY;
    int32_t result = arnet_send_message(call->node, message, NULL);
    if (result >= 0)
        *out_at = (*out_at > now ? *out_at : now) +
                  time_to_send(call->node, message->to, message->data_size + MESSAGE_OVERHEAD);
    return settle(call, result);
}

static enum outcome send_reliable(struct call *call, const arnet_message *message) {
    uint64_t transfer = 0;
    int32_t result = arnet_send_message(call->node, message, &transfer);
    if (result < 0 || transfer == 0)
        return settle(call, result);
    call->peer->last_transfer = transfer;
    return answer(call,
                  event_new("sending", "{sI sI sI}", "id", (json_int_t)transfer, "type",
                            (json_int_t)message->type, "size", (json_int_t)message->data_size));
}

static enum outcome run_send(struct call *call) {
    arnet_message message = {.size = sizeof message};
    uint32_t list[ARNET_MAX_PEERS];
    bool is_file;
    take_recipients(call, &message, list);
    message.type = (uint32_t)take_integer(call, "TYPE", 0, UINT32_MAX);
    message.mode = (int32_t)take_choice(call, "MODE", mode_choices);
    struct span data = take_data(call, &is_file);
    if (!took_all(call))
        return DONE;

    message.data = data.data;
    message.data_size = (uint32_t)data.size;
    if (call->peer->channel != CHANNEL_AUTOMATIC)
        message.channel = (uint32_t)call->peer->channel;
    else if (is_file)
        message.channel = ARNET_CHANNEL_BULK;
    bool reliable =
        message.mode == ARNET_RELIABLE_ORDERED || message.mode == ARNET_RELIABLE_UNORDERED;
    return reliable ? send_reliable(call, &message) : send_unreliable(call, &message);
}

static enum outcome run_cancel(struct call *call) {
    uint64_t transfer = call->peer->last_transfer;
    if (has_more(call))
        transfer = (uint64_t)take_integer(call, "ID", 1, INT64_MAX);
    return took_all(call) ? settle(call, arnet_cancel(call->node, transfer)) : DONE;
}

static int64_t take_channel(struct call *call) {
    return take_integer(call, "CHANNEL", 0, ARNET_CHANNEL_COUNT - 1);
}

static enum outcome run_channel(struct call *call) {
    int64_t channel = take_keyword(call, "auto") ? CHANNEL_AUTOMATIC : take_channel(call);
    if (took_all(call))
        call->peer->channel = channel;
    return DONE;
}

static enum outcome run_priority(struct call *call) {
    uint32_t channel = (uint32_t)take_channel(call);
    int32_t priority = (int32_t)take_integer(call, "N", INT32_MIN, INT32_MAX);
    if (!took_all(call))
        return DONE;
    return settle(call, arnet_set_channel_priority(call->node, channel, priority));
}

const struct command message_commands[] = {
    {"send TO TYPE MODE DATA",
     "TO: all, others, host, 2 or 2,3. MODE: uu, uo, ru, ro. DATA: text, hex:..., @FILE", run_send},
    {"cancel [ID]", "stop a transfer; by default the latest", run_cancel},
    {"channel CHANNEL|auto", "the channel of later sends; auto is 1 for files and 0 for the rest",
     run_channel},
    {"priority CHANNEL N", "a higher channel goes first; all start at 0, but channel 1 at -1",
     run_priority},
    {0}};
