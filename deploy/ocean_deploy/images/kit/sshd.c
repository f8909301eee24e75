/* `sshd`: the first process of an Instance's container. It gives each connection a dropbear.
   Dropbear's own listener drops all but five simultaneous logins from one address, and behind a NodePort every
   client, friend or scanner, has the node's. */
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

#define MAX_CONNECTIONS 128
#define FAREWELL_MS 2000

static pid_t connections[MAX_CONNECTIONS];
static int connected;

static void link_anew(const char *target, const char *path) {
    unlink(path);
    if (symlink(target, path) < 0) die("cannot make %s: %m", path);
}

static void make_private_folder(const char *path) {
    if ((mkdir(path, 0700) < 0 && errno != EEXIST) || chmod(path, 0700) < 0) die("cannot make %s: %m", path);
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

static _Noreturn void become_dropbear(int socket, const char *kit, const char *home, const char *access) {
    dup2(socket, STDIN_FILENO);
    dup2(socket, STDOUT_FILENO);
    /* The image's LD_PRELOAD is not meant for the kit's libc. What follows is for account.c. */
    environ = NULL;
    setenv("HOME", home, 1);
    setenv("SHELL", path_in(kit, LOGIN_NAME), 1);
    setenv("OCEAN_PASSWORD_FILE", path_in(access, "password_hash"), 1);
    char *loader = path_in(kit, "ld.so");
    execl(loader, loader, path_in(kit, "dropbear"), "-i", "-r", path_in(access, "host_key"), "-W", "1048576", NULL);
    die("cannot start dropbear: %m");
}

/* Says whether any process is left. */
static bool reap(void) {
    pid_t ended;
    while ((ended = waitpid(-1, NULL, WNOHANG)) > 0)
        for (int i = 0; i < connected; i++)
            if (connections[i] == ended) connections[i] = connections[--connected];
    return ended == 0;
}

/* Gives what the owner left running a moment to save its work. The kernel kills the rest with PID 1. */
static void end_sessions(int signals) {
    if (owns_container()) kill(-1, SIGTERM);
    else for (int i = 0; i < connected; i++) kill(connections[i], SIGTERM);
    int64_t deadline = now_ms() + FAREWELL_MS, left;
    while (reap() && (left = deadline - now_ms()) > 0) {
        poll(&(struct pollfd){signals, POLLIN, 0}, 1, left);
        next_signal(signals);
    }
}

int sshd(void) {
    int signals = become_init();
    const char *kit = own_folder(), *home = path_in(kit, "home");
    const char *access = setting("OCEAN_KIT_ACCESS_DIR", "/.ocean-access");
    if (owns_container()) furnish_image(true);
    prepare_logins(kit, home, access);
    int listener = listen_on(setting("OCEAN_KIT_SSH_PORT", "2222"));
    fcntl(listener, F_SETFL, O_NONBLOCK);
    totals_begin();

    for (;;) {
        struct pollfd ready[] = {{signals, POLLIN, 0}, {connected < MAX_CONNECTIONS ? listener : -1, POLLIN, 0}};
        poll(ready, 2, -1);
        int number = next_signal(signals);
        if (number == SIGTERM || number == SIGINT) break;
        reap();
        int socket = ready[1].revents ? accept_from(listener) : -1;
        if (socket < 0) continue;
        pid_t child = start_child();
        if (child == 0) become_dropbear(socket, kit, home, access);
        if (child > 0) connections[connected++] = child;
        close(socket);
    }
    close(listener);
    end_sessions(signals);
    totals_leave(-1);
    return 0;
}
