/* arnet/queue.h */
#include "node/node.h"

enum { DEFAULT_COMMANDS = 1, DEFAULT_FRAMES = 3, DEFAULT_MAX_COMMANDS = 65536 };
#define DEFAULT_MAX_BYTES (16 * MIB)

typedef struct command {
    buffer *data;
    uint32_t type;
} command;

typedef struct command_queue {
    list_item place;
    int32_t id;
    arnet_queue_options options;
    ring commands;
    uint64_t bytes;
    uint32_t frames_counted;
} command_queue;

static command_queue *queue_at(list_item *place) {
    return place ? OWNER(place, command_queue, place) : NULL;
}
static command_queue *first_queue(const arnet_node *node) {
    return queue_at(node->queues.first);
}
static command_queue *next_queue(const command_queue *queue) {
    return queue_at(queue->place.next);
}

static command_queue *find(const arnet_node *node, int32_t id) {
    command_queue *queue = node ? first_queue(node) : NULL;
    while (queue && queue->id != id)
        queue = next_queue(queue);
    return queue;
}

static int32_t not_found(const arnet_node *node) {
    return node ? node_fail(node, ARNET_ERROR_NOT_FOUND, "no command queue has that id")
                : ARNET_ERROR_INVALID_ARGUMENT;
}

static bool is_automatic(const command_queue *queue) {
    return queue->options.commands == ARNET_QUEUE_AUTOMATIC;
}

static void drop_first(command_queue *queue) {
    buffer *data = ((command *)ring_at(&queue->commands, 0))->data;
    queue->bytes -= data->size;
    buffer_drop(data);
    ring_pop(&queue->commands);
}

static void empty(command_queue *queue) {
    while (queue->commands.count)
        drop_first(queue);
    ring_clear(&queue->commands);
}

static void destroy(arnet_node *node, command_queue *queue) {
    empty(queue);
    list_remove(&queue->place);
    pool_give(&node->pool, queue, sizeof *queue);
}

static arnet_message message_for(const command_queue *queue, uint32_t type, const void *data,
                                 uint32_t size) {
    return (arnet_message){.to = queue->options.to,
                           .channel = queue->options.channel,
                           .type = type,
                           .data = data,
                           .data_size = size};
}

typedef enum pace { PACE_COUNTED, PACE_BY_ROOM, PACE_LEAVING } pace;

/* Stops at the first refusal, so that the order holds. */
static int32_t release(arnet_node *node, command_queue *queue, uint32_t most, pace how) {
    for (; most && queue->commands.count; most--) {
        const command *next = ring_at(&queue->commands, 0);
        arnet_message message = message_for(queue, next->type, next->data->data, next->data->size);
        message.flags = how == PACE_LEAVING ? SEND_PAST_LIMITS : 0;
        if (how == PACE_BY_ROOM && !session_has_room(&node->session, &message))
            break;
        uint64_t transfer = 0;
        int32_t result = session_send(&node->session, &message, &transfer);
        if (result == ARNET_ERROR_NOT_FOUND) {
            empty(queue);
            session_emit_text(
                &node->session,
                (arnet_event){.kind = ARNET_EVENT_ERROR, .code = result, .peer = message.to},
                "queued commands were dropped, because their recipient has left");
        }
        if (result != ARNET_OK)
            return result;
        drop_first(queue);
    }
    return ARNET_OK;
}

void queues_count_frame(arnet_node *node) {
    for (command_queue *queue = first_queue(node); queue; queue = next_queue(queue)) {
        if (is_automatic(queue) || ++queue->frames_counted < queue->options.frames)
            continue;
        queue->frames_counted = 0;
        release(node, queue, queue->options.commands, PACE_COUNTED);
    }
}

void queues_release_automatic(arnet_node *node) {
    node->queues_pushed = false;
    for (command_queue *queue = first_queue(node); queue; queue = next_queue(queue))
        if (is_automatic(queue))
            release(node, queue, UINT32_MAX, PACE_BY_ROOM);
}

bool queues_release_for_leaving(arnet_node *node) {
    bool all = true;
    for (command_queue *queue = first_queue(node); queue; queue = next_queue(queue)) {
        release(node, queue, UINT32_MAX, PACE_LEAVING);
        all = all && !queue->commands.count;
        empty(queue);
    }
    return all;
}

void queues_clear(arnet_node *node) {
    for (command_queue *queue = first_queue(node); queue; queue = next_queue(queue))
        empty(queue);
}

void queues_free(arnet_node *node) {
    while (node->queues.first)
        destroy(node, queue_at(list_pop(&node->queues)));
}

static void set_rate(command_queue *queue, uint32_t commands, uint32_t frames) {
    queue->options.commands = commands ? commands : DEFAULT_COMMANDS;
    queue->options.frames = frames ? frames : DEFAULT_FRAMES;
    queue->frames_counted = 0;
}

int32_t arnet_queue_create(arnet_node *node, const arnet_queue_options *given) {
    if (!node)
        return ARNET_ERROR_INVALID_ARGUMENT;
    arnet_queue_options options;
    if (!options_read(&options, sizeof options, given))
        return node_fail(node, ARNET_ERROR_INVALID_ARGUMENT, OPTIONS_SIZE_HINT);
    if (options.to == ARNET_TO_LIST || options.channel >= ARNET_CHANNEL_COUNT)
        return node_fail(node, ARNET_ERROR_INVALID_ARGUMENT,
                         "a queue goes to no list, on a channel below ARNET_CHANNEL_COUNT");
    command_queue *queue =
        node->last_queue_id < INT32_MAX ? pool_take(&node->pool, sizeof *queue) : NULL;
    if (!queue)
        return fail_no_memory(&node->detail);
    options.to = options.to ? options.to : ARNET_TO_OTHERS;
    options.max_commands = options.max_commands ? options.max_commands : DEFAULT_MAX_COMMANDS;
    options.max_bytes = options.max_bytes ? options.max_bytes : DEFAULT_MAX_BYTES;
    *queue = (command_queue){.id = ++node->last_queue_id,
                             .options = options,
                             .commands = ring_of(&node->pool.allocator, sizeof(command))};
    set_rate(queue, options.commands, options.frames);
    list_append(&node->queues, &queue->place);
    return queue->id;
}

int32_t arnet_queue_destroy(arnet_node *node, int32_t id) {
    command_queue *queue = find(node, id);
    if (!queue)
        return not_found(node);
    destroy(node, queue);
    return ARNET_OK;
}

int32_t arnet_queue_push(arnet_node *node, int32_t id, uint32_t type, const void *data,
                         uint32_t size) {
    command_queue *queue = find(node, id);
    if (!queue)
        return not_found(node);
    arnet_message message = message_for(queue, type, data, size);
    int32_t result = session_check_send(&node->session, &message);
    if (result != ARNET_OK)
        return result;
    if (size > queue->options.max_bytes)
        return node_fail(node, ARNET_ERROR_TOO_LARGE,
                         "the command is larger than the queue's max_bytes");
    if (queue->commands.count >= queue->options.max_commands ||
        queue->bytes + size > queue->options.max_bytes)
        return node_fail(node, ARNET_ERROR_QUEUE_FULL, "the command queue is full");
    buffer *copy = ring_reserve(&queue->commands, 1) ? buffer_copy(&node->pool, data, size) : NULL;
    if (!copy)
        return fail_no_memory(&node->detail);
    *(command *)ring_push_reserved(&queue->commands) = (command){copy, type};
    queue->bytes += size;
    node->queues_pushed |= is_automatic(queue);
    return ARNET_OK;
}

int32_t arnet_queue_set_rate(arnet_node *node, int32_t id, uint32_t commands, uint32_t frames) {
    command_queue *queue = find(node, id);
    if (!queue)
        return not_found(node);
    set_rate(queue, commands, frames);
    node->queues_pushed |= is_automatic(queue);
    return ARNET_OK;
}

int32_t arnet_queue_flush(arnet_node *node, int32_t id) {
    command_queue *queue = find(node, id);
    return queue ? release(node, queue, UINT32_MAX, PACE_COUNTED) : not_found(node);
}

int32_t arnet_queue_depth(const arnet_node *node, int32_t id) {
    const command_queue *queue = find(node, id);
    return queue ? (int32_t)queue->commands.count : not_found(node);
}
