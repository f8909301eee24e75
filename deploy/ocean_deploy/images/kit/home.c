/* Moves HOME into a Volume. What the image keeps in its own home folder stays where it is, and is linked to. */
#include "kit.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define HOME "/home/ocean"
#define LINKS HOME "/.ocean-links"
/* As deep as a package in .local/lib/python3.N/site-packages, or a model in .cache/torch/hub/checkpoints. */
#define MERGED_DEPTH 4

static const char BASHRC[] = "# Yours to change: it is kept. The first line reads the image's own.\n"
                             "[ -f \"$OCEAN_IMAGE_HOME/.bashrc\" ] && . \"$OCEAN_IMAGE_HOME/.bashrc\"\n";
static const char PROFILE[] = "# Yours to change: it is kept. These lines read the image's own.\n"
                              "if [ -f \"$OCEAN_IMAGE_HOME/.profile\" ]; then . \"$OCEAN_IMAGE_HOME/.profile\"\n"
                              "elif [ \"$BASH\" ]; then . ~/.bashrc; fi\n";

/* What the user writes in these must last, so they are real folders that hold links. */
static const char *const MERGED[] = {".cache", ".config", ".local", ".ssh", NULL};
static const char *const NEVER[] = {".", "..", ".bash_history", ".python_history", ".cache/pip", ".cache/uv",
                                    ".vscode-server", NULL};

static bool among(const char *name, const char *const *names) {
    while (*names && strcmp(*names, name)) names++;
    return *names;
}

bool link_if_possible(const char *target, const char *path) { return symlink(target, path) == 0; }

/* An image built for another user seldom sets HOME, but names that user's programs in PATH. */
static const char *image_home(void) {
    const char *home = getenv("HOME");
    char *path = strdup(setting("PATH", "")), *folder, *end;
    while (!strcmp(home, "/root") && (folder = strsep(&path, ":")))
        if (!strncmp(folder, "/home/", 6) && (end = strstr(folder, "/.local/bin"))) home = strndup(folder, end - folder);
    return strdup(home);
}

/* Those that an earlier image left, and that lead nowhere in this one, would stand in the user's way. */
static void drop_stale_links(void) {
    FILE *made = fopen(LINKS, "re");
    char *path = NULL, *target = NULL, found[PATH_MAX];
    for (size_t room = 0, more = 0; made && getdelim(&path, &room, 0, made) > 0 && getdelim(&target, &more, 0, made) > 0;) {
        ssize_t size = readlink(path, found, sizeof found);
        if (size == (ssize_t)strlen(target) && !memcmp(found, target, size) && access(target, F_OK) < 0) unlink(path);
    }
    if (made) fclose(made);
}

/* Each workload holds a shared lock until it ends: a link that leads nowhere here may be in use in another's image. */
static void move_in(void) {
    int lock = open(LINKS, O_RDWR | O_CREAT | O_NONBLOCK | O_CLOEXEC, 0600);
    if (flock(lock, LOCK_EX | LOCK_NB) == 0) drop_stale_links();
    flock(lock, LOCK_SH);
}

static void note_link(const char *path, const char *target) {
    int made = open(LINKS, O_WRONLY | O_CREAT | O_APPEND | O_NONBLOCK | O_CLOEXEC, 0600);
    dprintf(made, "%s%c%s%c", path, 0, target, 0);
    close(made);
}

static void show(const char *source, const char *target, int depth) {
    DIR *folder = opendir(source);
    for (struct dirent *entry; folder && (entry = readdir(folder));) {
        char *from = path_in(source, entry->d_name), *to = path_in(target, entry->d_name);
        if (among(entry->d_name, NEVER) || among(to + sizeof HOME, NEVER)) continue;
        struct stat status;
        bool merged = depth ? depth < MERGED_DEPTH : among(entry->d_name, MERGED);
        if (merged && lstat(from, &status) == 0 && S_ISDIR(status.st_mode)) {
            mkdir(to, status.st_mode & 0777);
            if (lstat(to, &status) == 0 && S_ISDIR(status.st_mode)) show(from, to, depth + 1);
        } else if (link_if_possible(from, to)) {
            note_link(to, from);
        }
    }
    if (folder) closedir(folder);
}

bool settle_home(void) {
    const char *place = setting("OCEAN_HOME", NULL), *images = image_home();
    if (!place) return false;
    mkdir(place, 0755);
    mkdir("/home", 0755);
    if (access(path_in(place, "."), W_OK) < 0 || !link_if_possible(place, HOME)) return false;
    move_in();
    write_if_possible(HOME "/.bashrc", O_CREAT | O_EXCL, BASHRC);
    write_if_possible(HOME "/.profile", O_CREAT | O_EXCL, PROFILE);
    link_if_possible("/root/volume", HOME "/volume");
    if (access("/root/volumes", F_OK) == 0) link_if_possible("/root/volumes", HOME "/volumes");
    if (strcmp(images, HOME)) show(images, HOME, 0);
    setenv("OCEAN_IMAGE_HOME", strcmp(images, HOME) ? images : "/root", 1);
    setenv("HOME", HOME, 1);
    setenv("HF_HOME", HOME "/.cache/huggingface", 0);
    setenv("TORCH_HOME", HOME "/.cache/torch", 0);
    return true;
}
