/* Listens on a TCP port, for IPv4 and, where the pod has it, IPv6. */
#include "kit.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#define SEND_SECONDS 30

int listen_on(const char *port_text) {
    int port = atoi(port_text);
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    } address = {.v6 = {.sin6_family = AF_INET6, .sin6_port = htons(port)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET6, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (listener >= 0) {
        setsockopt(listener, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    } else {
        address.v4 = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons(port)};
        listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    }
    /* Accepted sockets inherit these. */
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(listener, SOL_SOCKET, SO_KEEPALIVE, &(int){1}, sizeof(int));
    setsockopt(listener, SOL_SOCKET, SO_SNDTIMEO, &(struct timeval){SEND_SECONDS, 0}, sizeof(struct timeval));
    if (bind(listener, &address.any, size) < 0 || listen(listener, 128) < 0 ||
        getsockname(listener, &address.any, &size) < 0)
        die("cannot listen on port %d: %m", port);
    dprintf(STDOUT_FILENO, "listening on port %d\n", ntohs(address.v4.sin_port));
    return listener;
}

int accept_from(int listener) {
    int socket = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
    /* A lack of memory or files lasts a while: do not let the caller spin on it. */
    if (socket < 0) usleep(10000);
    return socket;
}
