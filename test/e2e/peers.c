#include "peers.h"

#include <arpa/inet.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct process *await_session(struct process *peer, const char *event) {
    json_t *entered = expect_next(peer, event);
    peer->id = (int)integer_of(entered, "self");
    peer->port = (int)json_integer_value(json_object_get(entered, "port"));
    return peer;
}

struct process *await_port(struct process *proxy) {
    expect_text(proxy, "}\n");
    json_t *line = json_loads(proxy->output.data, 0, NULL);
    proxy->port = (int)integer_of(line, "port");
    json_decref(line);
    return proxy;
}

void await_commands(struct process *peer) {
    tell(peer, "help");
    expect_next(peer, "help");
}

int open_silent_socket(int *port) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int descriptor = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    assert_int_equal(bind(descriptor, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(descriptor, (struct sockaddr *)&address, &size), 0);
    *port = ntohs(address.sin_port);
    return descriptor;
}

const char *sha256_of(const void *data, size_t size) {
    uint8_t hash[crypto_hash_sha256_BYTES];
    char hex[2 * sizeof hash + 1];
    crypto_hash_sha256(hash, data, size);
    return text("%s", sodium_bin2hex(hex, sizeof hex, hash, sizeof hash));
}

struct file make_file(const char *name, const void *data, size_t size) {
    struct file made = {scratch_path(name), sha256_of(data, size)};
    FILE *file = fopen(made.path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(data, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return made;
}

struct file make_noise(const char *name, size_t size) {
    static const uint8_t seed[randombytes_SEEDBYTES] = {1};
    assert_true(sodium_init() >= 0);
    void *data = malloc(size);
    randombytes_buf_deterministic(data, size, seed);
    struct file made = make_file(name, data, size);
    free(data);
    return made;
}

char *read_whole(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file)
        fail_msg("cannot read %s", path);
    fseek(file, 0, SEEK_END);
    *size = (size_t)ftell(file);
    rewind(file);
    char *data = calloc(*size + 1, 1);
    assert_int_equal(fread(data, 1, *size, file), *size);
    fclose(file);
    return data;
}

const char *repeated(char c, size_t size) {
    return memset((char *)text("%*s", (int)size, ""), c, size);
}
