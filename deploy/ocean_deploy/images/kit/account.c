/* A library linked into the kit's SSH programs in place of libc's account database. They then know one user, root,
   whatever the image has or lacks in /etc, and never load the image's NSS modules into a foreign libc. */
#define _GNU_SOURCE
#include <grp.h>
#include <pwd.h>
#include <shadow.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int shells_listed;

static char *variable(const char *name, char *fallback) {
    char *value = getenv(name);
    return value ? value : fallback;
}

/* Read at each login, so a new password takes effect at once. No password matches "!". */
static char *password_hash(void) {
    static char hash[256];
    FILE *file = fopen(variable("OCEAN_PASSWORD_FILE", ""), "re");
    if (!file) return "!";
    int found = fscanf(file, "%255s", hash);
    fclose(file);
    return found == 1 ? hash : "!";
}

struct passwd *getpwuid(uid_t user) {
    static struct passwd root;
    if (user != getuid()) return NULL;
    root = (struct passwd){.pw_name = "root",
                           .pw_passwd = password_hash(),
                           .pw_uid = user,
                           .pw_gid = getgid(),
                           .pw_gecos = "root",
                           .pw_dir = variable("HOME", "/root"),
                           .pw_shell = variable("SHELL", "/bin/sh")};
    return &root;
}

struct passwd *getpwnam(const char *name) { return strcmp(name, "root") ? NULL : getpwuid(getuid()); }

struct spwd *getspnam(const char *name) {
    (void)name;
    return NULL;
}

struct group *getgrgid(gid_t group) {
    static char *nobody[] = {NULL};
    static struct group root = {.gr_name = "root", .gr_passwd = "x", .gr_mem = nobody};
    return group == 0 ? &root : NULL;
}

struct group *getgrnam(const char *name) { return strcmp(name, "root") ? NULL : getgrgid(0); }

/* A login keeps the container's groups, which may be what opens a Volume or a GPU. */
int initgroups(const char *name, gid_t group) {
    (void)name, (void)group;
    return 0;
}

void setusershell(void) { shells_listed = 0; }

char *getusershell(void) { return shells_listed++ ? NULL : variable("SHELL", "/bin/sh"); }

void endusershell(void) {}
