/* What the sidecar answers to Ocean. */
#include "routes.h"
#include "spool.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_BYTES (1 << 20)
#define MAX_WAIT_MS 300000
#define STAMP_TEXT sizeof " 18446744073709551615:18446744073709551615"
#define GO_PATH "/go/"

static int64_t at_most(int64_t value, int64_t most) { return value < most ? value : most; }

bool refuse(int socket, const struct request *request, const char *status, const char *why) {
    return http_answer(socket, request, status, "Content-Type: text/plain\r\n", why, strlen(why));
}

static void describe(const struct chunk *chunk, char *headers) {
    headers += sprintf(headers, "Content-Type: application/octet-stream\r\n%s%sOcean-Stamps:",
                       chunk->started ? "Ocean-Started: true\r\n" : "", chunk->final ? "Ocean-Final: true\r\n" : "");
    for (const struct stamp *stamp = chunk->stamps; stamp < chunk->stamps + chunk->stamp_count; stamp++)
        headers += sprintf(headers, " %" PRIu64 ":%" PRIu64, stamp->offset, stamp->second);
    strcpy(headers, "\r\n");
}

static bool get_output(int socket, const struct request *request) {
    int64_t offset = 0, limit = MAX_BYTES, wait_ms = 0;
    if (!http_number(request->query, "offset", &offset) || !http_number(request->query, "limit", &limit) ||
        !http_number(request->query, "wait_ms", &wait_ms))
        return refuse(socket, request, "400 Bad Request", "offset, limit and wait_ms must be whole numbers.\n");
    limit = at_most(limit, MAX_BYTES);
    char *bytes = malloc(limit + 1);
    if (!bytes) return refuse(socket, request, "503 Service Unavailable", "Out of memory.\n");

    struct chunk chunk;
    bool answered;
    if (spool_read(offset, bytes, limit, at_most(wait_ms, MAX_WAIT_MS), &chunk)) {
        char headers[128 + MAX_STAMPS * STAMP_TEXT];
        describe(&chunk, headers);
        answered = http_answer(socket, request, "200 OK", headers, bytes, chunk.size);
        if (answered && chunk.final && chunk.size == 0) spool_delivered();
    } else {
        char why[64];
        snprintf(why, sizeof why, "kept_from=%" PRId64 "\n", (int64_t)spool_released());
        answered = refuse(socket, request, "410 Gone", why);
    }
    free(bytes);
    return answered;
}

static bool post_stop(int socket, const struct request *request) {
    int64_t grace = -1;
    if (!http_number(request->query, "grace", &grace) || grace < 0)
        return refuse(socket, request, "400 Bad Request", "grace must be a whole number of seconds.\n");
    if (!spool_stop(at_most(grace, UINT32_MAX)))
        return refuse(socket, request, "507 Insufficient Storage", "The request to stop could not be written.\n");
    return http_answer(socket, request, "200 OK", "", "", 0);
}

static bool post_go(int socket, const struct request *request, const char *address) {
    if (!is_address(address)) return refuse(socket, request, "400 Bad Request", "Give rank 0's IP address.\n");
    if (!spool_go(address))
        return refuse(socket, request, "507 Insufficient Storage", "The order to go could not be written.\n");
    return http_answer(socket, request, "200 OK", "", "", 0);
}

bool route(int socket, const struct request *request) {
    if (!strcmp(request->method, "GET") && !strcmp(request->path, "/output")) return get_output(socket, request);
    if (!strcmp(request->method, "POST") && !strcmp(request->path, "/stop")) return post_stop(socket, request);
    if (!strcmp(request->method, "POST") && !strncmp(request->path, GO_PATH, strlen(GO_PATH)))
        return post_go(socket, request, request->path + strlen(GO_PATH));
    return refuse(socket, request, "404 Not Found", "There are GET /output, POST /stop and POST /go/ADDRESS.\n");
}
