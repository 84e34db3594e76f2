#include "frames.h"

#include "clock.h"
#include "payload.h"

#include <err.h>

typedef struct inbox {
    uint32_t message_size;
    uint32_t due; /* on each connection */
    uint32_t total;
    uint32_t arrived[MAX_GUESTS];
} inbox;

static void check_message(void *user, uint32_t guest, const uint8_t *data, uint32_t size) {
    inbox *in = user;
    if (in->arrived[guest] == in->due)
        errx(1, "a message came after the last");
    payload_check(in->message_size, in->arrived[guest]++, data, size);
    in->total++;
}

void frames_play(end *self, frames shape) {
    uint32_t size = shape.message_size;
    uint32_t per_frame = self->is_host ? shape.from_host : shape.from_guest;
    inbox in = {size, .due = shape.count * (self->is_host ? shape.from_guest : shape.from_host)};
    double start = now();
    for (uint32_t frame = 0; frame < shape.count; frame++) {
        for (uint32_t i = 0; i < self->endpoint_count; i++)
            for (uint32_t index = frame * per_frame; index < (frame + 1) * per_frame; index++)
                self->net->send(self->endpoints[i], LANE_RELIABLE, payload_at(size, index), size);
        end_pump_until(self, start + (frame + 1) * FRAME, check_message, &in);
    }
    while (in.total < in.due * self->guests)
        end_pump(self, FRAME, check_message, &in);
    end_meet(self, NULL, NULL);
}
