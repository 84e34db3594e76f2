/* `chat` hosts, and `chat HOST:PORT CODE` joins. Each line that you type goes to the others. */
#include <arnet/arnet.h>
#include <err.h>
#include <locale.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wctype.h>

static void show(uint32_t peer, const char *text) {
    wchar_t c;
    printf("peer %u: ", peer);
    for (int n; *text != '\n' && (n = mbtowc(&c, text, MB_CUR_MAX)) != 0; text += abs(n))
        printf("%lc", n > 0 && iswprint((wint_t)c) ? (wint_t)c : '?'); /* no escape sequences */
    putchar('\n');
}

int main(int argc, char **argv) {
    setlocale(LC_CTYPE, "C.UTF-8");
    setvbuf(stdin, NULL, _IONBF, 0); /* so that poll() sees every line */
    setvbuf(stdout, NULL, _IOLBF, 0);
    arnet_node *node;
    int32_t port = arnet_create(NULL, &node) < 0 ? -1 : arnet_udp_open(node, NULL), end = 0;
    if (port < 0 || (argc > 1 ? arnet_udp_join(node, argv[1], argv[2]) : arnet_host(node, NULL)))
        errx(1, "%s", arnet_error_detail(node));
    if (argc == 1)
        printf("hosting on port %d with code %s\n", port, arnet_code(node));

    for (char line[4096] = ""; !end; arnet_flush(node), arnet_wait(node, 10000)) {
        arnet_receive(node);
        for (arnet_event event; arnet_poll(node, &event, 1, sizeof event) > 0;)
            if (event.kind == ARNET_EVENT_MESSAGE)
                show(event.peer, (const char *)event.data);
            else if (event.kind == ARNET_EVENT_LEFT || event.kind == ARNET_EVENT_REFUSED)
                end = event.code;
        struct pollfd input = {0, POLLIN, 0};
        if (!*line && arnet_self_id(node) && poll(&input, 1, 0) > 0 && !fgets(line, 4096, stdin))
            arnet_leave(node, 0); /* delivers what is queued first */
        uint32_t size = (uint32_t)strlen(line);
        if (size && !arnet_send(node, ARNET_TO_OTHERS, 1, ARNET_RELIABLE_ORDERED, line, size))
            *line = 0; /* otherwise it waits for room */
    }
    arnet_destroy(node);
    errx(end != ARNET_REASON_LEFT && end != ARNET_REASON_HOST_LEFT, "%s", arnet_reason_name(end));
}
