/* As much of HTTP/1.1 as the sidecar needs: requests with no body, answers of known length. */
#pragma once
#include "kit.h"

struct connection {
    int socket;
    char received[8192];
    size_t size, used;
};

/* Its texts lie in the connection's buffer, until the next request is read. */
struct request {
    const char *method, *path, *query, *token;
    bool keep_alive;
};

enum reading { REQUEST_READ, REQUEST_MALFORMED, REQUEST_NONE };

enum reading http_read(struct connection *connection, int timeout_ms, struct request *request);
/* Leaves `value` alone when the query lacks the name. False when it is not a whole number. */
bool http_number(const char *query, const char *name, int64_t *value);
bool http_answer(int socket, const struct request *request, const char *status, const char *headers,
                 const char *body, size_t size);
void http_finish(int socket);
