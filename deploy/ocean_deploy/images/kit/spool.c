/* Follows what `run` leaves in the shared folder, for any number of threads. */
#include "spool.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#define UNWATCHED_MS 100

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed;
static int output, stamps, taken, running, stops, go;
static bool started, ended, delivered;
static off_t released;

static void announce(bool *fact) {
    pthread_mutex_lock(&lock);
    if (fact) *fact = true;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&lock);
}

static bool has_started(void) { return started = started || size_of(running) > 0; }

static void *follow_writes(void *unused) {
    struct pollfd watch = {watch_writes(output, running), POLLIN, 0};
    for (;;) {
        announce(NULL);
        poll(&watch, 1, watch.fd < 0 ? UNWATCHED_MS : -1);
        forget_writes(watch.fd);
    }
    return unused;
}

/* The kernel frees the lock however `run` dies. Its close event would not do: that precedes the unlocking. */
static void *await_end(void *unused) {
    pthread_mutex_lock(&lock);
    while (!has_started()) pthread_cond_wait(&changed, &lock);
    pthread_mutex_unlock(&lock);
    while (flock(running, LOCK_SH) < 0)
        if (errno != EINTR) die("cannot wait for the command: %m");
    announce(&ended);
    return unused;
}

void spool_open(void) {
    output = open_shared(OUTPUT_FILE);
    stamps = open_shared(STAMPS_FILE);
    taken = open_shared(TAKEN_FILE);
    running = open_shared(RUNNING_FILE);
    stops = open_shared(STOP_FILE);
    go = open_shared(GO_FILE);
    /* After a restart, the holes tell what was let go before it. */
    released = lseek(output, 0, SEEK_DATA);
    if (released < 0) released = size_of(output);
    released -= released % RELEASE_STEP;

    pthread_condattr_t steady;
    pthread_condattr_init(&steady);
    pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
    pthread_cond_init(&changed, &steady);
    pthread_t thread;
    if (pthread_create(&thread, NULL, follow_writes, NULL) || pthread_create(&thread, NULL, await_end, NULL))
        die("cannot start a thread");
}

/* Where the stamp that holds at `offset` is. Those that were let go read as zeros, and so are still in order. */
static off_t find_stamp(off_t offset) {
    struct stamp stamp;
    off_t low = 0, high = size_of(stamps) / sizeof stamp;
    while (high - low > 1) {
        off_t middle = low + (high - low) / 2;
        bool read = pread(stamps, &stamp, sizeof stamp, middle * sizeof stamp) == sizeof stamp;
        *(read && stamp.offset <= (uint64_t)offset ? &low : &high) = middle;
    }
    return low * sizeof stamp;
}

/* Shortens the chunk if it has more stamps than an answer takes. */
static void add_stamps(off_t offset, struct chunk *chunk) {
    ssize_t size = pread(stamps, chunk->stamps, sizeof chunk->stamps, find_stamp(offset));
    size_t count = size < 0 ? 0 : size / sizeof *chunk->stamps;
    while (count && chunk->stamps[count - 1].offset >= offset + chunk->size) count--;
    if (count > MAX_STAMPS && chunk->stamps[--count].offset > (uint64_t)offset)
        chunk->size = chunk->stamps[count].offset - offset;
    chunk->stamp_count = count;
}

static void release_before(off_t offset) {
    off_t end = offset - offset % RELEASE_STEP;
    if (end <= released || offset > size_of(output)) return;
    if (ftruncate(taken, end / RELEASE_STEP) < 0) return;
    fallocate(stamps, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, find_stamp(end));
    if (fallocate(output, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, released, end - released) == 0) released = end;
}

bool spool_read(off_t offset, char *into, size_t limit, int64_t wait_ms, struct chunk *chunk) {
    int64_t until = now_ms() + wait_ms;
    struct timespec deadline = {until / 1000, until % 1000 * 1000000};
    pthread_mutex_lock(&lock);
    release_before(offset);
    while (!ended && size_of(output) <= offset && pthread_cond_timedwait(&changed, &lock, &deadline) == 0) {}
    bool kept = offset >= released;
    if (kept) {
        ssize_t size = pread(output, into, limit, offset);
        if (size < 0) die("cannot read the output: %m");
        *chunk = (struct chunk){.size = size, .started = has_started()};
        if (size) add_stamps(offset, chunk);
        chunk->final = ended && offset + (off_t)chunk->size >= size_of(output);
    }
    pthread_mutex_unlock(&lock);
    return kept;
}

off_t spool_released(void) {
    pthread_mutex_lock(&lock);
    off_t end = released;
    pthread_mutex_unlock(&lock);
    return end;
}

bool spool_stop(uint32_t grace_seconds) {
    return write(stops, &grace_seconds, sizeof grace_seconds) == sizeof grace_seconds;
}

bool spool_go(const char *address) { return barrier_lift(go, address); }

void spool_delivered(void) { announce(&delivered); }

void spool_await_delivery(void) {
    pthread_mutex_lock(&lock);
    /* A command that began after the sidecar had left would run unheard. */
    if (!has_started()) spool_stop(0);
    while (has_started() && !delivered) pthread_cond_wait(&changed, &lock);
    pthread_mutex_unlock(&lock);
}
