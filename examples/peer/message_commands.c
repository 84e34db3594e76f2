#include "commands.h"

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

static enum outcome submit(struct call *call, const arnet_message *message) {
    bool unreliable =
        message->mode == ARNET_UNRELIABLE_ORDERED || message->mode == ARNET_UNRELIABLE_UNORDERED;
    if (unreliable && !pacer_has_room(&call->peer->pacer, call->node, message->to))
        return RETRY;
    uint64_t transfer;
    int32_t result = arnet_send_message(call->node, message, &transfer);
    if (result < 0)
        return settle(call, result);
    pacer_count(&call->peer->pacer, message);
    if (transfer == 0)
        return DONE;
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
    return submit(call, &message);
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
