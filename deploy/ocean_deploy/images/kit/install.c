/* `install`: copies the kit into the shared folder. The kit is flat, so no path has a folder to subvert. */
#include "kit.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#define PARTIAL ".partial"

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
        if (entry->d_name[0] != '.') copy(dirfd(kit), shared, entry->d_name);
}

int install(bool with_python) {
    umask(0);
    int shared = open(shared_folder(), O_RDONLY | O_DIRECTORY);
    if (shared < 0) die("cannot open %s: %m", shared_folder());
    copy_all(own_folder(), shared);
    if (with_python) copy_all(PYTHON_FOLDER, shared);
    return 0;
}
