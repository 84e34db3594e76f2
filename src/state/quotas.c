/* Each guest's share of the world's limits, as the host counts it. A thing is charged to the guest
 * that made it, with a weight: its points or its bytes. */
#include "state/state.h"

_Static_assert((int)USAGE_KINDS == THING_KINDS, "a peer has an account for each kind");

static thing_kind account_of(thing_kind kind) {
    return kind == THING_TOMB ? THING_OBJECT : kind;
}

static usage limit_of(const world_state *state, thing_kind kind) {
    const arnet_limits *limits = &state->session->rules.limits;
    switch (kind) {
    case THING_STROKE:
        return (usage){limits->strokes, limits->points};
    case THING_FIELD:
        return (usage){limits->fields, limits->field_bytes};
    case THING_BLOB:
        return (usage){limits->blobs, limits->blob_bytes};
    case THING_ANCHOR:
        return (usage){limits->anchors, 0};
    default:
        return (usage){limits->objects, 0};
    }
}

uint64_t quota_weight_left(const world_state *state, const peer *guest, thing_kind kind) {
    return excess(limit_of(state, kind).weight, guest->made[kind].weight);
}

bool quota_allows(const world_state *state, const peer *guest, thing_kind kind,
                  const thing *replaced, uint32_t weight) {
    if (!state_is_host(state) || guest == state->session->self)
        return true;
    bool is_charged = replaced && replaced->payer == guest->id;
    return (is_charged || guest->made[kind].count < limit_of(state, kind).count) &&
           excess(weight, is_charged ? replaced->weight : 0) <=
               quota_weight_left(state, guest, kind);
}

void quota_charge(world_state *state, thing *made, peer *guest, uint32_t weight) {
    peer *former = made->payer ? roster_find(state->session, made->payer) : NULL;
    if (former) {
        former->made[account_of(made->kind)].count--;
        former->made[account_of(made->kind)].weight -= made->weight;
    }
    made->payer = peer_id(guest);
    made->weight = weight;
    if (guest) {
        guest->made[account_of(made->kind)].count++;
        guest->made[account_of(made->kind)].weight += weight;
    }
}

/* NULL for a thing that belongs to a peer id, and not to an identity. */
static const uint8_t *maker_of(const thing *each, uint32_t *weight) {
    switch (each->kind) {
    case THING_STROKE:
        *weight = ((const stroke *)each)->end.index;
        return ((const stroke *)each)->identity;
    case THING_BLOB:
        *weight = ((const blob *)each)->label.size;
        return ((const blob *)each)->label.identity;
    case THING_ANCHOR:
        return ((const anchor *)each)->identity;
    default:
        return NULL;
    }
}

void quotas_resume(world_state *state, peer *joiner) {
    for (list_item *place = state->order.first; place; place = place->next) {
        thing *each = OWNER(place, thing, in_order);
        uint32_t weight = 0;
        const uint8_t *maker = maker_of(each, &weight);
        if (maker && peer_is(joiner, maker))
            quota_charge(state, each, joiner, weight);
    }
}

static void recount(world_state *state, thing *each) {
    const session *own = state->session;
    uint32_t weight = 0;
    const uint8_t *maker = maker_of(each, &weight);
    each->payer = 0;
    if (maker) {
        quota_charge(state, each, roster_find_identity(own, maker), weight);
    } else if (each->kind == THING_OBJECT && !id_is_named(each->id)) {
        quota_charge(state, each, roster_find(own, id_creator(each->id)), 0);
    } else if (each->kind == THING_FIELD) {
        const field *value = (const field *)each;
        const object *parent = state_find(state, value->object, THING_OBJECT);
        if (parent && parent->flags & ARNET_OBJECT_OWNER_WRITES)
            quota_charge(state, each, roster_find(own, parent->mover.owner),
                         value->current.value.data_size);
    }
}

/* A successor was not told who pays for what, and goes by what the things themselves say. */
void quotas_recount(world_state *state) {
    for (uint32_t i = 0; i < state->session->member_count; i++)
        memset(state->session->members[i]->made, 0, sizeof state->session->members[i]->made);
    for (list_item *place = state->order.first; place; place = place->next)
        recount(state, OWNER(place, thing, in_order));
}
