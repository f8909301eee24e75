/* `install`: copies the kit into the shared folder. The kit is flat, so no path has a folder to subvert. */
#include "kit.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#define PARTIAL ".partial"
#define PROGRAM "ocean-kit"

/* O_EXCL and rename() never follow a link, and a program that is running keeps its old copy. */
static void copy(int kit, int shared, const char *name) {
    int from = openat(kit, name, O_RDONLY);
    unlinkat(shared, PARTIAL, 0);
    int to = openat(shared, PARTIAL, O_WRONLY | O_CREAT | O_EXCL, 0755);
    if (from < 0 || to < 0) die("cannot install %s: %m", name);
    ssize_t sent;
    while ((sent = sendfile(to, from, NULL, 1 << 30)) > 0) {}
    if (sent < 0 || close(to) < 0 || renameat(shared, PARTIAL, shared, name) < 0) die("cannot install %s: %m", name);
    close(from);
}

static void copy_all(const char *folder, int shared) {
    DIR *kit = opendir(folder);
    if (!kit) die("cannot read %s: %m", folder);
    for (struct dirent *entry; (entry = readdir(kit));)
        if (entry->d_name[0] != '.' && strcmp(entry->d_name, PROGRAM)) copy(dirfd(kit), shared, entry->d_name);
    /* Last, so that no workload starts on a part of the kit when the hook is cut short. */
    if (faccessat(dirfd(kit), PROGRAM, F_OK, 0) == 0) copy(dirfd(kit), shared, PROGRAM);
}

/* Python is most of the bytes, and no login needs it. The folder stays locked until it is all there. */
static void copy_python_meanwhile(int shared) {
    pid_t child = flock(shared, LOCK_EX) == 0 ? fork() : -1;
    if (child > 0) return;
    /* The kubelet waits for the hook's output to be closed. The container's first process has the log. */
    int log = child == 0 ? open("/proc/1/fd/2", O_WRONLY) : -1;
    if (log >= 0)
        for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++) dup2(log, file);
    copy_all(PYTHON_FOLDER, shared);
}

int install(bool with_python) {
    umask(0);
    int shared = open(shared_folder(), O_RDONLY | O_DIRECTORY);
    if (shared < 0) die("cannot open %s: %m", shared_folder());
    copy_all(own_folder(), shared);
    if (with_python) copy_python_meanwhile(shared);
    return 0;
}
