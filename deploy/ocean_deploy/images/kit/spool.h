/* The sidecar's view of a Job: its output, whether it has begun and ended, and the ways to start and stop it. */
#pragma once
#include "kit.h"

#define MAX_STAMPS 64

struct chunk {
    size_t size;
    bool started, final;
    size_t stamp_count;
    struct stamp stamps[MAX_STAMPS + 1];
};

void spool_open(void);
/* False when the bytes at `offset` have been let go. */
bool spool_read(off_t offset, char *into, size_t limit, int64_t wait_ms, struct chunk *chunk);
off_t spool_released(void);
bool spool_stop(uint32_t grace_seconds);
bool spool_go(const char *address);
/* Notes that the reader has stored the last byte. */
void spool_delivered(void);
/* Returns once no output can be lost by exiting. */
void spool_await_delivery(void);
