#include "link/path.h"

static void follow_meter(path *way) {
    way->mtu.size = way->mtu.ceiling = meter_packet_size(&way->meter, way->flushed_at);
    way->congestion.packet_size = way->mtu.size;
    way->congestion.window = meter_window(&way->meter, way->flushed_at);
}

static void set_meter(path *way, carrier traits) {
    uint32_t largest =
        (uint32_t)clamp64(traits.max_datagram, ARNET_MIN_DATAGRAM, ARNET_MAX_DATAGRAM);
    meter_set_sizes(&way->meter, min32(traits.piece_size, largest), largest);
    follow_meter(way);
}

void path_init(path *way, const route *to, carrier traits, uint64_t now) {
    way->route = *to;
    way->cost = traits.cost;
    way->flushed_at = now;
    rtt_init(&way->rtt);
    mtu_init(&way->mtu, traits.max_datagram);
    congestion_init(&way->congestion, way->mtu.size, now);
    way->pacer = (pacer){.tokens = (int64_t)way->congestion.window, .refilled_at = now};
    meter_init(&way->meter, now);
    if (traits.piece_size)
        set_meter(way, traits);
}

void path_begin_flush(path *way, carrier traits, uint64_t now) {
    way->flushed_at = now;
    if (traits.piece_size) {
        set_meter(way, traits);
        return;
    }
    mtu_set_limit(&way->mtu, traits.max_datagram);
    congestion_on_flush(&way->congestion, now - way->pacer.refilled_at, way->pacer.tokens <= 0);
    pacer_refill(&way->pacer, &way->congestion, &way->rtt, now);
}

void path_on_held_back(path *way, allowance wanted) {
    if (!path_is_metered(way))
        congestion_on_held_back(&way->congestion);
    else if (wanted == ALLOW_ANYTHING && way->meter.bulk_at > way->flushed_at)
        way->meter.held_back = true;
}

void path_on_timely(path *way) {
    if (path_is_metered(way)) {
        meter_on_timely(&way->meter, way->flushed_at);
        follow_meter(way);
    }
}

uint64_t path_ready_at(const path *way, uint64_t in_flight, allowance wanted) {
    return path_is_metered(way)
               ? meter_ready_at(&way->meter, in_flight, wanted, way->flushed_at)
               : pacer_ready_at(&way->pacer, &way->congestion, &way->rtt, in_flight, wanted);
}
