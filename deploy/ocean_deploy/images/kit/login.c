/* Root's login shell, as dropbear sees it: restores the container's environment and folder, then starts a real one. */
#include "kit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DEFAULT_PATH "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"

static bool starts_with(const char *text, const char *start) { return !strncmp(text, start, strlen(start)); }

static bool describes_session(const char *entry) {
    return (starts_with(entry, "TERM=") && getenv("TERM")) || starts_with(entry, "SSH_C") ||
           starts_with(entry, "SSH_TTY=") || starts_with(entry, "PWD=");
}

static void restore_environment(const char *home) {
    FILE *saved = fopen(path_in(home, "environ"), "re");
    if (!saved) die("cannot read the container's environment: %m");
    setenv("PATH", DEFAULT_PATH, 1);
    setenv("HOME", "/root", 1);
    char *entry = NULL;
    for (size_t room = 0; getdelim(&entry, &room, '\0', saved) > 0; entry = NULL, room = 0)
        if (!describes_session(entry)) putenv(entry);
    setenv("OCEAN_IMAGE_PATH", getenv("PATH"), 1);
}

/* Dropbear asks the shell for SFTP by the path that it was compiled with. */
static bool asks_for_sftp(const char *command) {
    return command[0] == '/' && !strchr(command, ' ') && !strcmp(basename(command), "sftp-server");
}

static _Noreturn void become_sftp_server(const char *kit) {
    unsetenv("LD_PRELOAD");
    char *loader = path_in(kit, "ld.so");
    execl(loader, loader, path_in(kit, "sftp-server"), NULL);
    die("cannot start the SFTP server: %m");
}

int log_in(int argc, char **argv) {
    const char *kit = own_folder(), *home = path_in(kit, "home");
    restore_environment(home);
    if (chdir(path_in(home, "workdir")) < 0 && chdir("/") < 0) die("cannot enter the working directory: %m");
    const char *command = argc == 3 ? argv[2] : NULL;
    if (command && asks_for_sftp(command)) become_sftp_server(kit);

    char *shell = find_tool("bash");
    if (!shell && !(shell = find_tool("sh"))) die("this image has no shell, and takes none; only SFTP works");
    setenv("SHELL", shell, 1);
    if (!command) {
        execl(shell, strcmp(basename(shell), "bash") ? "-sh" : "-bash", NULL);
    } else {
        /* Before OpenSSH 9, scp does not speak SFTP but runs a second scp here. */
        char *with_kit;
        if (starts_with(command, "scp ") && !find_tool("scp") && asprintf(&with_kit, "%s/%s", kit, command) > 0)
            command = with_kit;
        execl(shell, basename(shell), "-c", command, NULL);
    }
    die("cannot start %s: %m", shell);
}
