/* `serve`: the sidecar. It listens, checks the token, and gives each client a thread. */
#include "routes.h"
#include "spool.h"

#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define MAX_CLIENTS 64
#define STRANGER_MS 10000
/* Longer than the API server keeps an idle connection (90 s), so that it never sends into one being closed. */
#define IDLE_MS 120000

static struct client {
    int socket;
    bool present, trusted;
    uint64_t arrival;
} clients[MAX_CLIENTS];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t left = PTHREAD_COND_INITIALIZER;
static const char *token;
static sigset_t endings;

static bool is_token(const char *given) {
    size_t length = strlen(token);
    if (strlen(given) != length) return false;
    volatile char difference = 0;
    for (size_t i = 0; i < length; i++) difference |= given[i] ^ token[i];
    return difference == 0;
}

static void dismiss(struct client *client) {
    pthread_mutex_lock(&lock);
    close(client->socket);
    client->present = false;
    pthread_cond_signal(&left);
    pthread_mutex_unlock(&lock);
}

static void *converse(void *argument) {
    struct client *client = argument;
    struct connection connection = {.socket = client->socket};
    struct request request;
    enum reading reading;
    while ((reading = http_read(&connection, client->trusted ? IDLE_MS : STRANGER_MS, &request)) != REQUEST_NONE) {
        if (reading == REQUEST_MALFORMED) {
            refuse(client->socket, &request, "400 Bad Request", "The request is malformed or too long.\n");
            break;
        }
        if (!is_token(request.token)) {
            request.keep_alive = false;
            refuse(client->socket, &request, "403 Forbidden", "The Ocean-Token header is missing or wrong.\n");
            break;
        }
        pthread_mutex_lock(&lock);
        client->trusted = true;
        pthread_mutex_unlock(&lock);
        if (!route(client->socket, &request) || !request.keep_alive) break;
    }
    if (reading != REQUEST_NONE) http_finish(client->socket);
    dismiss(client);
    return NULL;
}

/* Any pod can reach this port. When it is crowded, the oldest client that has shown no token makes way. */
static struct client *admit(int socket) {
    static uint64_t arrivals;
    pthread_mutex_lock(&lock);
    for (;;) {
        struct client *stranger = NULL;
        for (struct client *client = clients; client < clients + MAX_CLIENTS; client++) {
            if (!client->present) {
                *client = (struct client){.socket = socket, .present = true, .arrival = arrivals++};
                pthread_mutex_unlock(&lock);
                return client;
            }
            if (!client->trusted && (!stranger || client->arrival < stranger->arrival)) stranger = client;
        }
        if (stranger) shutdown(stranger->socket, SHUT_RDWR);
        pthread_cond_wait(&left, &lock);
    }
}

static void *leave_when_told(void *unused) {
    (void)unused;
    int number;
    sigwait(&endings, &number);
    spool_await_delivery();
    _exit(0);
}

int serve(void) {
    if (!(token = setting("OCEAN_KIT_TOKEN", NULL))) die("set OCEAN_KIT_TOKEN to what clients must send");
    sigemptyset(&endings);
    sigaddset(&endings, SIGTERM);
    sigaddset(&endings, SIGINT);
    pthread_sigmask(SIG_BLOCK, &endings, NULL);
    spool_open();

    pthread_attr_t light;
    pthread_attr_init(&light);
    pthread_attr_setdetachstate(&light, PTHREAD_CREATE_DETACHED);
    pthread_attr_setstacksize(&light, 256 << 10);
    pthread_t thread;
    if (pthread_create(&thread, &light, leave_when_told, NULL)) die("cannot start a thread");

    int listener = listen_on(setting("OCEAN_KIT_PORT", "7070"));
    for (;;) {
        int socket = accept_from(listener);
        if (socket < 0) continue;
        struct client *client = admit(socket);
        if (pthread_create(&thread, &light, converse, client)) dismiss(client);
    }
}
