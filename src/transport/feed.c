#include <arnet/feed.h>

#include "base/address.h"
#include "base/memory.h"
#include "base/options.h"
#include "transport/feed_queue.h"

enum { DEFAULT_MAX_DATAGRAM = 1200, DEFAULT_QUEUE = 128, MAX_NAME = 15 };

typedef struct report {
    int32_t notice;
    arnet_address remote;
} report;

typedef struct feed_state {
    arnet_allocator allocator;
    char name[MAX_NAME + 1];
    uint32_t kind;
    uint32_t max_datagram;
    feed_queue incoming;
    feed_queue outgoing;
    bool refusing; /* the node waits for ARNET_NOTICE_WRITABLE */
    uint32_t report_count;
    report reports[ARNET_FEED_MAX_REPORTS]; /* oldest first, and one to an address */
} feed_state;

static bool serves(const feed_state *self, const arnet_address *address) {
    return address->kind == self->kind && address->size <= ARNET_MAX_ADDRESS;
}

static bool carries(const feed_state *self, const arnet_datagram *datagram) {
    return datagram->size > 0 && datagram->size <= self->max_datagram;
}

static bool owes_writable(const feed_state *self) {
    return self->refusing && !feed_queue_is_full(&self->outgoing);
}

static void remove_report(feed_state *self, uint32_t index) {
    self->report_count--;
    memmove(&self->reports[index], &self->reports[index + 1],
            (self->report_count - index) * sizeof(report));
}

static uint32_t feed_max_datagram(void *context, const arnet_address *remote) {
    const feed_state *self = context;
    return serves(self, remote) ? self->max_datagram : 0;
}

static uint32_t feed_receive(void *context, uint64_t now, arnet_datagram *datagrams,
                             uint32_t capacity, uint32_t stride) {
    feed_state *self = context;
    (void)now;
    return feed_queue_take(&self->incoming, datagrams, capacity, stride);
}

static uint32_t feed_send(void *context, uint64_t now, const arnet_datagram *datagrams,
                          uint32_t count, uint32_t stride) {
    feed_state *self = context;
    for (uint32_t i = 0; i < count; i++) {
        const arnet_datagram *datagram = strided_at(datagrams, i, stride);
        if (feed_queue_is_full(&self->outgoing)) {
            self->refusing = true;
            return i;
        }
        if (carries(self, datagram))
            feed_queue_push(&self->outgoing, datagram, now);
    }
    return count;
}

static uint64_t feed_deadline(void *context) {
    const feed_state *self = context;
    bool has_news = self->incoming.count > 0 || self->report_count > 0 || owes_writable(self);
    return has_news ? 0 : ARNET_NEVER;
}

static int32_t feed_next_notice(void *context, arnet_address *remote) {
    feed_state *self = context;
    if (self->report_count > 0) {
        int32_t notice = self->reports[0].notice;
        *remote = self->reports[0].remote;
        remove_report(self, 0);
        return notice;
    }
    if (!owes_writable(self))
        return ARNET_NOTICE_NONE;
    self->refusing = false;
    *remote = (arnet_address){.kind = ARNET_ADDRESS_NONE};
    return ARNET_NOTICE_WRITABLE;
}

static void feed_destroy(void *context) {
    feed_state *self = context;
    arnet_allocator allocator = self->allocator;
    feed_queue_free(&self->incoming, &allocator);
    feed_queue_free(&self->outgoing, &allocator);
    memory_release(&allocator, self, sizeof *self);
}

static feed_state *feed_create(const arnet_allocator *allocator,
                               const arnet_feed_options *options) {
    feed_state *self = memory_allocate_zeroed(allocator, sizeof *self);
    if (!self)
        return NULL;
    self->allocator = *allocator;
    self->kind = options->kind;
    self->max_datagram = options->max_datagram;
    memcpy(self->name, options->name, strlen(options->name) + 1);
    if (!feed_queue_init(&self->incoming, allocator, options->queue, self->max_datagram) ||
        !feed_queue_init(&self->outgoing, allocator, options->queue, self->max_datagram)) {
        feed_destroy(self);
        return NULL;
    }
    return self;
}

/* Returns what is wrong with them, or NULL. */
static const char *read_options(arnet_feed_options *chosen, const arnet_feed_options *given) {
    if (!options_read(chosen, sizeof *chosen, given))
        return OPTIONS_SIZE_HINT;
    if (!chosen->kind)
        chosen->kind = ARNET_ADDRESS_CUSTOM;
    if (!chosen->max_datagram)
        chosen->max_datagram = DEFAULT_MAX_DATAGRAM;
    if (!chosen->queue)
        chosen->queue = DEFAULT_QUEUE;
    if (!chosen->name || !chosen->name[0])
        chosen->name = "feed";
    if (chosen->max_datagram < ARNET_MIN_DATAGRAM || chosen->max_datagram > ARNET_MAX_DATAGRAM)
        return "a feed's `max_datagram` is from 200 to 1500";
    if (chosen->queue > ARNET_FEED_MAX_QUEUE)
        return "a feed's `queue` is at most 16384 datagrams";
    if (strlen(chosen->name) > MAX_NAME)
        return "a feed's `name` is at most 15 bytes";
    return NULL;
}

/* A feed's id is its place among the node's transports, counted from 1. */
static int32_t latest_id(const arnet_node *node) {
    uint32_t count = 0;
    while (arnet_get_transport(node, count))
        count++;
    return (int32_t)count;
}

static feed_state *find_feed(const arnet_node *node, int32_t id) {
    const arnet_transport *transport = id > 0 ? arnet_get_transport(node, (uint32_t)id - 1) : NULL;
    return transport && transport->send == feed_send ? transport->context : NULL;
}

int32_t arnet_feed_open(arnet_node *node, const arnet_feed_options *options) {
    if (!node)
        return ARNET_ERROR_INVALID_ARGUMENT;
    arnet_feed_options chosen;
    const char *mistake = read_options(&chosen, options);
    if (mistake)
        return arnet_set_error(node, ARNET_ERROR_INVALID_ARGUMENT, mistake);
    feed_state *self = feed_create(arnet_get_allocator(node), &chosen);
    if (!self)
        return arnet_set_error(node, ARNET_ERROR_NO_MEMORY, "no memory for the feed's queues");
    const arnet_transport transport = {.size = sizeof transport,
                                       .context = self,
                                       .name = self->name,
                                       .max_datagram = feed_max_datagram,
                                       .receive = feed_receive,
                                       .send = feed_send,
                                       .deadline = feed_deadline,
                                       .next_notice = feed_next_notice,
                                       .destroy = feed_destroy};
    int32_t result = arnet_add_transport(node, &transport);
    if (result < 0) {
        feed_destroy(self);
        return result;
    }
    return latest_id(node);
}

static int32_t no_such_feed(arnet_node *node) {
    return arnet_set_error(node, ARNET_ERROR_NOT_FOUND, "the node has no feed with that id");
}

static int32_t foreign_address(arnet_node *node) {
    return arnet_set_error(node, ARNET_ERROR_BAD_ADDRESS,
                           "a feed's addresses are of its `kind`, and have at most 56 bytes");
}

static int32_t check_array(arnet_node *node, const void *array, uint32_t count, uint32_t stride) {
    if (count == 0 || (array && stride >= sizeof(arnet_datagram)))
        return ARNET_OK;
    return arnet_set_error(node, ARNET_ERROR_INVALID_ARGUMENT,
                           "pass an array of datagrams, with sizeof(arnet_datagram) as its stride");
}

static int32_t check_datagram(arnet_node *node, const feed_state *self,
                              const arnet_datagram *datagram) {
    if (!datagram->remote || (!datagram->data && datagram->size > 0))
        return arnet_set_error(node, ARNET_ERROR_INVALID_ARGUMENT,
                               "each datagram needs its `remote` and its `data`");
    if (!serves(self, datagram->remote) || (datagram->local && !serves(self, datagram->local)))
        return foreign_address(node);
    return ARNET_OK;
}

int32_t arnet_feed_put(arnet_node *node, int32_t feed, const arnet_datagram *datagrams,
                       uint32_t count, uint32_t stride) {
    if (!node)
        return ARNET_ERROR_INVALID_ARGUMENT;
    feed_state *self = find_feed(node, feed);
    if (!self)
        return no_such_feed(node);
    int32_t result = check_array(node, datagrams, count, stride);
    uint32_t room = self->incoming.limit - self->incoming.count;
    uint32_t taken = count < room ? count : room;
    for (uint32_t i = 0; i < taken && result == ARNET_OK; i++)
        result = check_datagram(node, self, strided_at(datagrams, i, stride));
    if (result < 0)
        return result;
    if (count > 0 && room == 0)
        return arnet_set_error(node, ARNET_ERROR_QUEUE_FULL,
                               "the feed's queue is full until the next arnet_receive()");

    uint64_t now = arnet_now(node);
    for (uint32_t i = 0; i < taken; i++) {
        const arnet_datagram *datagram = strided_at(datagrams, i, stride);
        bool has_time = datagram->time > 0 && datagram->time < now;
        if (carries(self, datagram))
            feed_queue_push(&self->incoming, datagram, has_time ? datagram->time : now);
    }
    return (int32_t)taken;
}

int32_t arnet_feed_drain(arnet_node *node, int32_t feed, arnet_datagram *datagrams,
                         uint32_t capacity, uint32_t stride) {
    if (!node)
        return ARNET_ERROR_INVALID_ARGUMENT;
    feed_state *self = find_feed(node, feed);
    if (!self)
        return no_such_feed(node);
    int32_t result = check_array(node, datagrams, capacity, stride);
    if (result < 0)
        return result;
    return (int32_t)feed_queue_take(&self->outgoing, datagrams, capacity, stride);
}

/* Forgets the reports that a new one about `remote`, or with NULL about all, makes stale. */
static void supersede_reports(feed_state *self, const arnet_address *remote) {
    if (!remote) {
        self->report_count = 0;
        return;
    }
    for (uint32_t i = 0; i < self->report_count; i++) {
        if (address_equal(&self->reports[i].remote, remote)) {
            remove_report(self, i);
            return;
        }
    }
}

int32_t arnet_feed_report(arnet_node *node, int32_t feed, const arnet_address *remote,
                          int32_t notice) {
    if (!node)
        return ARNET_ERROR_INVALID_ARGUMENT;
    feed_state *self = find_feed(node, feed);
    if (!self)
        return no_such_feed(node);
    if (notice != ARNET_NOTICE_UP && notice != ARNET_NOTICE_DOWN)
        return arnet_set_error(node, ARNET_ERROR_INVALID_ARGUMENT,
                               "report ARNET_NOTICE_UP or ARNET_NOTICE_DOWN");
    if (remote && !serves(self, remote))
        return foreign_address(node);
    supersede_reports(self, remote);
    if (self->report_count == ARNET_FEED_MAX_REPORTS)
        return arnet_set_error(node, ARNET_ERROR_QUEUE_FULL,
                               "too many addresses were reported since the last arnet_receive()");
    self->reports[self->report_count++] =
        (report){notice, remote ? *remote : (arnet_address){.kind = ARNET_ADDRESS_NONE}};
    return ARNET_OK;
}
