/* Makes any image fit to work in. These edits are comforts: a workload starts without them, as on a read-only root. */
#include "kit.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define DEFAULT_PATH "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"

static const char RESTORE_PATH[] =
    "\n# Added by Ocean: the image's PATH outlasts whatever was set above.\n"
    "case \":$PATH:\" in *\":${OCEAN_IMAGE_PATH:-$PATH}:\"*) ;; *) export PATH=\"$OCEAN_IMAGE_PATH:$PATH\" ;; esac\n";

/* pip takes a key with or without the dashes, and refuses a file that has one spelling twice. */
static const char PIP_AT_HOME[] = "\n[install]\n--user = true\n--break-system-packages = true\n--root-user-action = ignore\n";

void write_if_possible(const char *path, int flags, const char *text) {
    int file = open(path, O_WRONLY | O_NONBLOCK | flags, 0644);
    if (file < 0) return;
    dprintf(file, "%s", text);
    close(file);
}

static char *find_program(const char *folders, const char *name) {
    char *rest = strdup(folders);
    for (char *folder; (folder = strsep(&rest, ":"));) {
        char *path = path_in(folder, name);
        if (folder[0] == '/' && access(path, X_OK) == 0) return path;
    }
    return NULL;
}

char *find_tool(const char *name) { return find_program(text_of("/bin:/usr/bin:%s", setting("PATH", "")), name); }

static void extend_path(const char *before, const char *after) {
    setenv("PATH", text_of("%s%s%s", before, setting("PATH", DEFAULT_PATH), after), 1);
}

/* An image with no shell gets busybox's, and its tools behind the image's own. */
static void lend_shell(const char *kit) {
    if (find_tool("sh") || find_tool("bash")) return;
    char *busybox = path_in(kit, "busybox"), *tools = path_in(kit, "tools");
    mkdir(tools, 0755);
    pid_t child = fork();
    if (child == 0) _exit(execl(busybox, busybox, "--install", "-s", tools, NULL));
    waitpid(child, NULL, 0);
    extend_path("", text_of(":%s", tools));
    mkdir("/bin", 0755);
    link_if_possible(busybox, "/bin/sh");
}

/* Says whether there was such a line. */
static bool replace_line(const char *path, const char *start, const char *with) {
    char *draft = text_of("%s.ocean", path), *line = NULL;
    FILE *old = fopen(path, "re"), *new = old ? fopen(draft, "we") : NULL;
    bool found = false;
    for (size_t room = 0; new && getline(&line, &room, old) > 0;) {
        bool matches = !strncmp(line, start, strlen(start));
        fputs(matches ? with : line, new);
        found |= matches;
    }
    if (new && fclose(new) == 0) rename(draft, path);
    if (old) fclose(old);
    return found;
}

/* The folder above the `bin` in which PATH finds Python. */
static char *python_prefix(void) {
    char *python = find_program(setting("PATH", DEFAULT_PATH), "python3");
    if (!python || strlen(python) < sizeof "/bin/python3" - 1) return NULL;
    python[strlen(python) - strlen("/bin/python3")] = '\0';
    return *python ? python : "/usr";
}

/* Both files hold for this one Python, so a virtual environment that the user makes is left as it is.
   One that the image runs in would otherwise not look in ~/.local. */
static void let_pip_use_home(bool instance) {
    char *prefix = python_prefix();
    if (!prefix) return;
    replace_line(path_in(prefix, "pyvenv.cfg"), "include-system-site-packages", "include-system-site-packages = true\n");
    /* Not in a Job: the runs of a sweep would install over each other. */
    char *settings = path_in(prefix, "pip.conf");
    if (instance && !replace_line(settings, "[install]", PIP_AT_HOME))
        write_if_possible(settings, O_CREAT | O_APPEND, PIP_AT_HOME);
}

void furnish_image(bool instance) {
    const char *kit = own_folder();
    mkdir("/etc", 0755);
    mkdir("/root", 0700);
    if (mkdir("/tmp", 0) == 0) chmod("/tmp", 01777);
    write_if_possible("/etc/passwd", O_CREAT | O_EXCL, "root:x:0:0:root:/root:/bin/sh\n");
    write_if_possible("/etc/group", O_CREAT | O_EXCL, "root:x:0:\n");
    /* Container runtimes say "/" for an image that knows no root. */
    if (!strcmp(setting("HOME", "/"), "/")) setenv("HOME", "/root", 1);
    lend_shell(kit);
    if (settle_home()) {
        /* OpenSSH, and so git, go by the home folder in this file. */
        const char *shell = find_tool("bash");
        replace_line("/etc/passwd", "root:", text_of("root:x:0:0:root:%s:%s\n", getenv("HOME"), shell ? shell : "/bin/sh"));
        let_pip_use_home(instance);
        extend_path(text_of("%s/.local/bin:", getenv("HOME")), "");
    }
    if (!instance) return;
    /* In the file itself, because tmux and editors start login shells of their own. */
    write_if_possible("/etc/profile", O_APPEND | O_CREAT, RESTORE_PATH);
    mkdir(path_in(kit, "bin"), 0755);
    link_if_possible(path_in(kit, "ocean-kit"), path_in(kit, "bin/" CLIENT_NAME));
    extend_path("", text_of(":%s/bin", kit));
}
