/* arnet/object.h */
#include "node/world_access.h"

uint64_t arnet_object_id(const char *key) {
    return id_of_name(THING_OBJECT, key);
}

static const char *spawn_mistake(const arnet_spawn_options *options) {
    if (options->flags & ~(uint32_t)OBJECT_FLAGS)
        return "flags has a bit that is no ARNET_OBJECT_*";
    if (options->smoothing < 0 || options->smoothing > ARNET_SMOOTHING_HISTORICAL_LERP)
        return "smoothing is no ARNET_SMOOTHING_*";
    for (unsigned i = 0; i < 3; i++)
        if (!isfinite(options->scale[i]))
            return "a scale must be finite";
    return options->reserved ? "`reserved` must be NULL" : NULL;
}

static int32_t make_plan(const arnet_node *node, const arnet_spawn_options *options,
                         object_plan *plan, arnet_pose *pose) {
    const char *mistake = spawn_mistake(options);
    if (mistake)
        return node_fail(node, ARNET_ERROR_INVALID_ARGUMENT, mistake);
    *plan = (object_plan){
        .flags = options->flags, .prefab = options->prefab, .smoothing = options->smoothing};
    int32_t result = node_accept_data(node, &plan->payload, options->payload, options->payload_size,
                                      ARNET_MAX_PAYLOAD);
    if (result == ARNET_OK && options->key)
        result = node_accept_name(node, plan->key, options->key);
    if (result == ARNET_OK)
        result = node_accept_place(node, options->anchor, pose, options->pose, &POSE_IDENTITY);
    if (result != ARNET_OK)
        return result;
    bool unscaled = options->scale[0] == 0 && options->scale[1] == 0 && options->scale[2] == 0;
    for (unsigned i = 0; i < 3; i++)
        plan->scale[i] = unscaled ? 1 : options->scale[i];
    plan->sample.time = node_session_time(node) / MILLISECOND;
    plan->sample.anchor = options->anchor;
    sample_set_pose(&plan->sample, pose);
    return ARNET_OK;
}

int32_t arnet_spawn(arnet_node *node, const arnet_spawn_options *given, uint64_t *id) {
    int32_t result = node_require_member(node);
    if (result != ARNET_OK)
        return result;
    arnet_spawn_options options;
    if (!options_read(&options, sizeof options, given))
        return node_fail(node, ARNET_ERROR_INVALID_ARGUMENT, OPTIONS_SIZE_HINT);
    object_plan plan;
    arnet_pose pose;
    result = make_plan(node, &options, &plan, &pose);
    if (result == ARNET_OK)
        result = object_spawn(&node->world, &plan, &pose);
    if (result == ARNET_OK && id)
        *id = plan.id;
    return result;
}

int32_t arnet_despawn(arnet_node *node, uint64_t id) {
    int32_t error = ARNET_OK;
    object *target = node_find_live(node, id, THING_OBJECT, &error);
    return target ? object_despawn(&node->world, target) : error;
}

int32_t arnet_claim(arnet_node *node, uint64_t id) {
    int32_t error = ARNET_OK;
    object *target = node_find_live(node, id, THING_OBJECT, &error);
    return target ? object_claim(&node->world, target) : error;
}

int32_t arnet_give(arnet_node *node, uint64_t id, uint32_t taker) {
    int32_t error = ARNET_OK;
    object *target = node_find_live(node, id, THING_OBJECT, &error);
    return target ? object_give(&node->world, target, taker) : error;
}

int32_t arnet_object_field(arnet_node *node, uint64_t id, const char *name) {
    if (!node)
        return ARNET_ERROR_INVALID_ARGUMENT;
    char clean[ARNET_MAX_NAME + 1];
    int32_t result = node_accept_name(node, clean, name);
    if (result != ARNET_OK)
        return result;
    if (!state_find(&node->world, id, THING_OBJECT))
        return node_not_found(node, THING_OBJECT);
    field *found = fields_named(&node->world, id, "", clean);
    if (!found)
        return fail_no_memory(&node->detail);
    found->pinned = true;
    return found->handle;
}

int32_t arnet_get_object_fields(const arnet_node *node, uint64_t id, int32_t *handles,
                                uint32_t capacity) {
    if (!node)
        return ARNET_ERROR_INVALID_ARGUMENT;
    if (capacity && !handles)
        return node_fail(node, ARNET_ERROR_INVALID_ARGUMENT,
                         "fields is NULL, but capacity is not 0");
    if (!state_find(&node->world, id, THING_OBJECT))
        return node_not_found(node, THING_OBJECT);
    uint32_t count = 0;
    for (const field *each = first_field_of(&node->world, id); each; each = next_field_of(each)) {
        if (field_has_value(each) && count < capacity)
            handles[count] = each->handle;
        count += field_has_value(each);
    }
    return (int32_t)count;
}

int32_t arnet_get_object(const arnet_node *node, uint64_t id, arnet_object_info *info) {
    int32_t error = ARNET_OK;
    const object *found = node_find_to_describe(node, id, THING_OBJECT, info, &error);
    if (!found)
        return error;
    pose_sample newest = mover_last_word(&found->mover);
    arnet_object_info full = {.size = info->size,
                              .flags = found->flags & ~(uint32_t)OBJECT_LOADED,
                              .prefab = found->prefab,
                              .owner = found->mover.owner,
                              .anchor = newest.anchor,
                              .pose = sample_pose(&newest),
                              .payload_size = found->payload->size,
                              .smoothing = found->mover.smoother.method,
                              .payload = found->payload->data,
                              .key = found->key};
    memcpy(full.scale, found->scale, sizeof full.scale);
    strided_write(info, 0, full.size, &full, sizeof full);
    return ARNET_OK;
}

int32_t arnet_get_objects(const arnet_node *node, uint64_t *ids, uint32_t capacity) {
    return node_list_ids(node, THING_OBJECT, ids, capacity);
}
