/* What the container used, read as it ends: its cgroup vanishes with it, and no agent can be there in time.
   The kubelet passes the line on in the pod's status, as the termination message. It also tells that the command
   began and how it ended, as a container whose kubelet ends during its start is said never to have started. */
#include "kit.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define V2 "/sys/fs/cgroup"
#define V1_CPU V2 "/cpuacct"
#define V1_MEMORY V2 "/memory"
#define UNKNOWN (-1)

static int64_t cpu_before = UNKNOWN;

/* The number after `key` on the first line that begins so. Never waits: the workload may have put a pipe there. */
static int64_t figure(const char *folder, const char *name, const char *key) {
    char path[128], line[256];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fdopen(open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC), "r");
    if (!file) return UNKNOWN;
    int64_t value = UNKNOWN;
    while (value == UNKNOWN && fgets(line, sizeof line, file))
        if (!strncmp(line, key, strlen(key))) sscanf(line + strlen(key), "%" SCNd64, &value);
    fclose(file);
    return value;
}

/* Some runtimes show a container the whole machine's cgroups. */
static int64_t own_figure(const char *folder, const char *name, const char *key) {
    char path[128];
    snprintf(path, sizeof path, "%s/cgroup.procs", folder);
    FILE *members = owns_container() ? fopen(path, "re") : NULL;
    if (!members) return UNKNOWN;
    int pid = 0;
    while (pid != 1 && fscanf(members, "%d", &pid) == 1) {}
    fclose(members);
    return pid == 1 ? figure(folder, name, key) : UNKNOWN;
}

static int64_t either(int64_t first, int64_t second) { return first != UNKNOWN ? first : second; }

static int64_t cpu_microseconds(void) {
    int64_t nanoseconds = own_figure(V1_CPU, "cpuacct.usage", "");
    return nanoseconds != UNKNOWN ? nanoseconds / 1000 : own_figure(V2, "cpu.stat", "usage_usec ");
}

static int64_t microseconds(struct timeval time) { return (int64_t)time.tv_sec * 1000000 + time.tv_usec; }

static void put(int file, const char *name, int64_t value) {
    if (value >= 0) dprintf(file, " %s=%" PRId64, name, value);
}

static int open_message(void) {
    const char *path = setting("OCEAN_KIT_TOTALS", owns_container() ? "/dev/termination-log" : "/dev/null");
    int file = open(path, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
    if (file >= 0) dprintf(file, "ocean-totals");
    return file;
}

/* Cut only now, so that a kill never finds the message empty. */
static void close_message(int file) {
    if (ftruncate(file, lseek(file, 0, SEEK_CUR)) < 0) {}
    close(file);
}

/* What making the container took is not the command's. */
void totals_begin(void) { cpu_before = cpu_microseconds(); }

void totals_announce(void) { close_message(open_message()); }

void totals_leave(int code) {
    int file = open_message();
    if (file < 0) return;
    struct rusage children;
    getrusage(RUSAGE_CHILDREN, &children);
    int64_t cpu = cpu_microseconds(), waited_for = microseconds(children.ru_utime) + microseconds(children.ru_stime);
    put(file, "cpu_us", cpu != UNKNOWN && cpu_before != UNKNOWN ? cpu - cpu_before : waited_for);
    put(file, "peak_bytes",
        either(own_figure(V2, "memory.peak", ""), own_figure(V1_MEMORY, "memory.max_usage_in_bytes", "")));
    put(file, "largest_bytes", children.ru_maxrss ? (int64_t)children.ru_maxrss * 1024 : UNKNOWN);
    put(file, "oom_kills",
        either(own_figure(V2, "memory.events", "oom_kill "), own_figure(V1_MEMORY, "memory.oom_control", "oom_kill ")));
    put(file, "exit", code);
    close_message(file);
}
