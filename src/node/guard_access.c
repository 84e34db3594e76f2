/* arnet/guard.h */
#include "node/node.h"

int32_t arnet_set_limits(arnet_node *node, const arnet_limits *given) {
    if (!node)
        return ARNET_ERROR_INVALID_ARGUMENT;
    arnet_limits limits;
    if (!options_read(&limits, sizeof limits, given))
        return node_fail(node, ARNET_ERROR_INVALID_ARGUMENT, OPTIONS_SIZE_HINT);
    return session_set_limits(&node->session, &limits);
}

int32_t arnet_get_limits(const arnet_node *node, arnet_limits *limits) {
    if (!node)
        return ARNET_ERROR_INVALID_ARGUMENT;
    if (!limits || !options_size_is_sound(limits->size))
        return node_fail(node, ARNET_ERROR_INVALID_ARGUMENT, OPTIONS_SIZE_HINT);
    int32_t result = session_require_member(&node->session);
    arnet_limits found = node->session.rules.limits;
    found.size = limits->size;
    if (result == ARNET_OK)
        strided_write(limits, 0, found.size, &found, sizeof found);
    return result;
}

int32_t arnet_ban(arnet_node *node, const uint8_t *identity_key, int32_t banned) {
    if (!node)
        return ARNET_ERROR_INVALID_ARGUMENT;
    if (!identity_key)
        return node_fail(node, ARNET_ERROR_INVALID_ARGUMENT, "the identity is NULL");
    return session_ban(&node->session, identity_key, banned != 0, arnet_now(node));
}

int32_t arnet_set_code(arnet_node *node, const char *code) {
    return node ? session_set_code(&node->session, code) : ARNET_ERROR_INVALID_ARGUMENT;
}
