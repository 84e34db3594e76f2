#ifndef BASE_ADDRESS_H
#define BASE_ADDRESS_H

#include <arnet/transport.h>

#include <stdbool.h>
#include <string.h>

static inline bool address_equal(const arnet_address *a, const arnet_address *b) {
    return a->kind == b->kind && a->size == b->size && memcmp(a->bytes, b->bytes, a->size) == 0;
}

/* How many leading bytes name the machine rather than a port on it. */
static inline uint32_t address_machine_size(const arnet_address *address) {
    uint32_t size = address->size;
    if (address->kind == ARNET_ADDRESS_IPV4 || address->kind == ARNET_ADDRESS_SIM)
        size = 4;
    else if (address->kind == ARNET_ADDRESS_IPV6)
        size = 16;
    return size < address->size ? size : address->size;
}

static inline bool address_same_machine(const arnet_address *a, const arnet_address *b) {
    return a->kind == b->kind && a->size == b->size &&
           memcmp(a->bytes, b->bytes, address_machine_size(a)) == 0;
}

#endif
