/* arnet: shared AR between nearby devices, with no cloud. Each header is its own reference page;
 * start with node.h. */
#ifndef ARNET_ARNET_H
#define ARNET_ARNET_H

#include "base.h"
#include "bits.h"
#include "event.h"
#include "feed.h"
#include "field.h"
#include "message.h"
#include "node.h"
#include "queue.h"
#include "session.h"
#include "sim.h"
#include "transport.h"
#include "udp.h"

#endif
