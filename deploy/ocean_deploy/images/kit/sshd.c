/* `sshd`: the first process of an Instance's container. It prepares logins and keeps dropbear running. */
#include "kit.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define FAILED_START_MS 2000
#define FAREWELL_MS 2000

static const char RESTORE_PATH[] =
    "\n# Added by Ocean: the image's PATH outlasts whatever was set above.\n"
    "case \":$PATH:\" in *\":${OCEAN_IMAGE_PATH:-$PATH}:\"*) ;; *) export PATH=\"$OCEAN_IMAGE_PATH:$PATH\" ;; esac\n";

/* These edits are comforts: logins work without them, as on a read-only root. */
static void write_if_possible(const char *path, int flags, const char *text) {
    int file = open(path, O_WRONLY | flags, 0644);
    if (file < 0) return;
    dprintf(file, "%s", text);
    close(file);
}

static void furnish_image(void) {
    mkdir("/etc", 0755);
    mkdir("/root", 0700);
    write_if_possible("/etc/passwd", O_CREAT | O_EXCL, "root:x:0:0:root:/root:/bin/sh\n");
    write_if_possible("/etc/group", O_CREAT | O_EXCL, "root:x:0:\n");
    /* In the file itself, because tmux and editors start login shells of their own. */
    write_if_possible("/etc/profile", O_APPEND, RESTORE_PATH);
    /* Container runtimes say "/" for an image that knows no root. */
    if (!strcmp(setting("HOME", "/"), "/")) setenv("HOME", "/root", 1);
}

static void link_anew(const char *target, const char *path) {
    unlink(path);
    if (symlink(target, path) < 0) die("cannot make %s: %m", path);
}

static void make_private_folder(const char *path) {
    if (mkdir(path, 0700) < 0 && errno != EEXIST) die("cannot make %s: %m", path);
}

/* Dropbear's idea of root's home is a folder of the kit's: it refuses keys in one that others may write to, and the
   image's /root stays as it is. The link is followed at each login, so new keys take effect at once. */
static void prepare_logins(const char *kit, const char *home, const char *access) {
    make_private_folder(home);
    make_private_folder(path_in(home, ".ssh"));
    link_anew(path_in(access, "authorized_keys"), path_in(home, ".ssh/authorized_keys"));
    link_anew(get_current_dir_name(), path_in(home, "workdir"));
    link_anew("ocean-kit", path_in(kit, LOGIN_NAME));

    FILE *saved = fopen(path_in(home, "environ"), "w");
    if (!saved) die("cannot save the environment: %m");
    for (char **entry = environ; *entry; entry++) fwrite(*entry, strlen(*entry) + 1, 1, saved);
    if (fclose(saved)) die("cannot save the environment: %m");
}

static pid_t start_dropbear(const char *kit, const char *home, const char *access) {
    pid_t child = start_child();
    if (child > 0) return child;
    const char *port = setting("OCEAN_KIT_SSH_PORT", "2222");
    /* The image's LD_PRELOAD is not meant for the kit's libc. What follows is for account.c. */
    environ = NULL;
    setenv("HOME", home, 1);
    setenv("SHELL", path_in(kit, LOGIN_NAME), 1);
    setenv("OCEAN_PASSWORD_FILE", path_in(access, "password_hash"), 1);
    char *loader = path_in(kit, "ld.so");
    execl(loader, loader, path_in(kit, "dropbear"), "-F", "-E", "-p", port, "-r", path_in(access, "host_key"), "-P",
          path_in(home, "dropbear.pid"), "-W", "1048576", NULL);
    die("cannot start dropbear: %m");
}

/* Gives what the owner left running a moment to save its work. The kernel kills the rest with PID 1. */
static void end_sessions(int signals, pid_t processes) {
    kill(processes, SIGTERM);
    int64_t deadline = now_ms() + FAREWELL_MS;
    for (pid_t ended; (ended = waitpid(processes, NULL, WNOHANG)) >= 0;) {
        if (ended > 0) continue;
        int64_t left = deadline - now_ms();
        if (left <= 0) return;
        poll(&(struct pollfd){signals, POLLIN, 0}, 1, left);
        next_signal(signals);
    }
}

int sshd(void) {
    int signals = become_init();
    const char *kit = own_folder(), *home = path_in(kit, "home");
    const char *access = setting("OCEAN_KIT_ACCESS_DIR", "/.ocean-access");
    /* Outside a container, /etc is somebody's machine. */
    if (getpid() == 1) furnish_image();
    prepare_logins(kit, home, access);

    pid_t dropbear = start_dropbear(kit, home, access);
    int64_t started_at = now_ms();
    for (;;) {
        poll(&(struct pollfd){signals, POLLIN, 0}, 1, -1);
        int number = next_signal(signals), status;
        if (number == SIGTERM || number == SIGINT) break;
        for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
            if (ended != dropbear) continue;
            if (WIFEXITED(status) && now_ms() - started_at < FAILED_START_MS) die("the SSH server could not start");
            /* The OOM killer or a stray `kill` must not lock the owner out. */
            dropbear = start_dropbear(kit, home, access);
            started_at = now_ms();
        }
    }
    end_sessions(signals, all_processes(dropbear));
    return 0;
}
