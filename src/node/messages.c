/* arnet/message.h */
#include "node/node.h"

int32_t arnet_send(arnet_node *node, uint32_t to, uint32_t type, int32_t mode, const void *data,
                   uint32_t size) {
    if (!node)
        return ARNET_ERROR_INVALID_ARGUMENT;
    if (to == ARNET_TO_LIST)
        return node_fail(node, ARNET_ERROR_INVALID_ARGUMENT, "a list needs arnet_send_message()");
    uint64_t transfer = 0;
    return session_send(
        &node->session,
        &(arnet_message){.to = to, .type = type, .mode = mode, .data = data, .data_size = size},
        &transfer);
}

int32_t arnet_send_message(arnet_node *node, const arnet_message *message, uint64_t *transfer) {
    uint64_t unwanted = 0;
    if (transfer)
        *transfer = 0;
    if (!node)
        return ARNET_ERROR_INVALID_ARGUMENT;
    arnet_message ours;
    if (!message || !options_read(&ours, sizeof ours, message))
        return node_fail(node, ARNET_ERROR_INVALID_ARGUMENT, OPTIONS_SIZE_HINT);
    if (ours.flags & ~(uint32_t)ARNET_SEND_UNCOMPRESSED)
        return node_fail(node, ARNET_ERROR_INVALID_ARGUMENT,
                         "flags has a bit that is no ARNET_SEND_*");
    return session_send(&node->session, &ours, transfer ? transfer : &unwanted);
}

int32_t arnet_send_batch(arnet_node *node, const arnet_message *messages, uint32_t count,
                         uint32_t stride) {
    if (!node)
        return ARNET_ERROR_INVALID_ARGUMENT;
    if (!array_is_sound(messages, count, stride) || count > INT32_MAX)
        return node_fail(node, ARNET_ERROR_INVALID_ARGUMENT, ARRAY_HINT);
    for (uint32_t i = 0; i < count; i++) {
        const arnet_message *message = strided_at(messages, i, stride);
        int32_t result = message->size > stride
                             ? node_fail(node, ARNET_ERROR_INVALID_ARGUMENT, ARRAY_HINT)
                             : arnet_send_message(node, message, NULL);
        if (result != ARNET_OK)
            return i ? (int32_t)i : result;
    }
    return (int32_t)count;
}

int32_t arnet_cancel(arnet_node *node, uint64_t transfer) {
    return node ? session_cancel(&node->session, transfer) : ARNET_ERROR_INVALID_ARGUMENT;
}

int32_t arnet_set_channel_priority(arnet_node *node, uint32_t channel, int32_t priority) {
    if (!node)
        return ARNET_ERROR_INVALID_ARGUMENT;
    if (channel >= ARNET_CHANNEL_COUNT)
        return node_fail(node, ARNET_ERROR_INVALID_ARGUMENT,
                         "channel must be below ARNET_CHANNEL_COUNT");
    node->session.links.priorities[channel] = priority;
    return ARNET_OK;
}
