/* The shared folder. The user's container is root in it, so no name there is trusted to be what it was. */
#include "kit.h"

#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

const char *setting(const char *name, const char *fallback) {
    const char *value = getenv(name);
    return value && *value ? value : fallback;
}

const char *shared_folder(void) { return setting("OCEAN_KIT_DIR", "/.ocean"); }

char *own_folder(void) {
    char program[PATH_MAX] = "";
    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0) die("cannot find my own folder: %m");
    return strndup(program, strrchr(program, '/') - program);
}

char *text_of(const char *format, ...) {
    char *text;
    va_list values;
    va_start(values, format);
    if (vasprintf(&text, format, values) < 0) die("out of memory");
    va_end(values);
    return text;
}

char *path_in(const char *folder, const char *name) { return text_of("%s/%s", folder, name); }

int open_shared(const char *name) {
    char *path = path_in(shared_folder(), name);
    /* The two containers may run as different users. */
    mode_t mask = umask(0);
    int file = open(path, O_RDWR | O_APPEND | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC, 0666);
    umask(mask);
    struct stat status;
    if (file < 0 || fstat(file, &status) < 0) die("cannot open %s: %m", path);
    if (!S_ISREG(status.st_mode)) die("%s is not a plain file", path);
    free(path);
    return file;
}

static bool add_watch(int watch, int file) {
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    return file < 0 || inotify_add_watch(watch, path, IN_MODIFY) >= 0;
}

/* Readable after a write to either file. Gives -1 when the node has no inotify instance left (128 for each
   user by default, shared by all pods): callers then look again on a timer. */
int watch_writes(int first, int second) {
    int watch = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
    if (watch < 0 || (add_watch(watch, first) && add_watch(watch, second))) return watch;
    close(watch);
    return -1;
}

void forget_writes(int watch) {
    char events[4096];
    while (read(watch, events, sizeof events) == sizeof events) {}
}

off_t size_of(int file) {
    struct stat status;
    if (fstat(file, &status) < 0) die("cannot measure a shared file: %m");
    return status.st_size;
}
