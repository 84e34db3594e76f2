/* arnet/migration.h */
#include "node/node.h"

int32_t arnet_hand_over(arnet_node *node, uint32_t id) {
    return node ? session_hand_over(&node->session, id, arnet_now(node))
                : ARNET_ERROR_INVALID_ARGUMENT;
}

int32_t arnet_take_over(arnet_node *node) {
    return node ? session_take_over(&node->session, arnet_now(node)) : ARNET_ERROR_INVALID_ARGUMENT;
}

int32_t arnet_suspend(arnet_node *node, uint32_t flags) {
    if (!node)
        return ARNET_ERROR_INVALID_ARGUMENT;
    if (flags & ~(uint32_t)ARNET_SUSPEND_KEEP_HOSTING)
        return node_fail(node, ARNET_ERROR_INVALID_ARGUMENT,
                         "flags has a bit that is no ARNET_SUSPEND_*");
    return session_suspend(&node->session, flags != 0, arnet_now(node));
}

int32_t arnet_resume(arnet_node *node) {
    return node ? session_resume(&node->session) : ARNET_ERROR_INVALID_ARGUMENT;
}
