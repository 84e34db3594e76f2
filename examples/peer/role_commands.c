/* Passing the role of host on, and being away. */
#include "commands.h"

static enum outcome run_handover(struct call *call) {
    uint32_t successor = has_more(call) ? take_peer(call) : 0;
    if (took_all(call))
        settle(call, arnet_hand_over(call->node, successor));
    call->peer->is_handing_over |= !call->failed;
    return DONE;
}

static enum outcome run_takeover(struct call *call) {
    return took_all(call) ? settle(call, arnet_take_over(call->node)) : DONE;
}

static enum outcome run_suspend(struct call *call) {
    uint32_t flags = take_keyword(call, "keep") ? ARNET_SUSPEND_KEEP_HOSTING : 0;
    if (took_all(call))
        settle(call, arnet_suspend(call->node, flags));
    arnet_peer_info self = {.size = sizeof self};
    if (!call->failed && arnet_get_peer(call->node, arnet_self_id(call->node), &self) >= 0)
        call->peer->is_suspending = self.presence == ARNET_PRESENCE_HERE;
    return DONE;
}

static enum outcome run_resume(struct call *call) {
    if (!took_all(call))
        return DONE;
    call->peer->is_suspending = false;
    return settle(call, arnet_resume(call->node));
}

static enum outcome run_end(struct call *call) {
    if (took_all(call))
        settle(call, arnet_end_session(call->node, ARNET_NEVER));
    if (!call->failed)
        peer_leave(call->peer);
    return DONE;
}

const struct command role_commands[] = {
    {"handover [PEER]", "host: make that guest the host, by default the best placed, and stay",
     run_handover},
    {"takeover", "after `host_missing`: become the host", run_takeover},
    {"suspend [keep]", "tell the others that you are away; a host hands over, unless `keep`",
     run_suspend},
    {"resume", "tell them that you are back", run_resume},
    {"end", "host: deliver what is queued, then end the session for everyone", run_end},
    {0}};
