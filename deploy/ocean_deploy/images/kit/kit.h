/* What the kit's commands share: the folder that both containers of a pod mount, and the duties of PID 1. */
#pragma once
#define _GNU_SOURCE
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

/* The files through which `run` and `serve` talk. Whichever comes first creates them. */
#define OUTPUT_FILE "output"   /* what the command wrote */
#define STAMPS_FILE "stamps"   /* a struct stamp for each second with output */
#define TAKEN_FILE "taken"     /* its length is how many RELEASE_STEPs of the output Ocean has stored */
#define RUNNING_FILE "running" /* empty until `run` begins, and locked for as long as it lives */
#define STOP_FILE "stop"       /* a uint32_t of grace seconds for each request to stop */
#define GO_FILE "go"           /* rank 0's address, once every rank of a multi-node Job is up */

#define RELEASE_STEP ((off_t)1 << 20)
struct stamp {
    uint64_t offset, second;
};

#define LOGIN_NAME "ocean-login"

#define CLIENT_NAME "ocean"
#define PYTHON_FOLDER "/python"

int install(bool with_python);
int run_python(const char *folder, const char *module, int count, char **arguments);
int run(char **command, bool together);
int serve(void);
int sshd(void);
int log_in(int argc, char **argv);

/* barrier.c */
bool is_address(const char *text);
bool barrier_lift(int go_file, const char *address);
/* False when the Job is told to end first. */
bool barrier_await(int signals, int stop_file);

/* folder.c */
const char *setting(const char *name, const char *fallback);
const char *shared_folder(void);
char *own_folder(void);
char *text_of(const char *format, ...) __attribute__((format(printf, 1, 2)));
char *path_in(const char *folder, const char *name);
int open_shared(const char *name);
int watch_writes(int first, int second);
void forget_writes(int watch);
off_t size_of(int file);

/* home.c */
bool settle_home(void);
bool link_if_possible(const char *target, const char *path);

/* image.c */
void furnish_image(bool instance);
void write_if_possible(const char *path, int flags, const char *text);
char *find_tool(const char *name);

/* listener.c */
int listen_on(const char *port);
int accept_from(int listener);

/* totals.c */
void totals_begin(void);
void totals_announce(void);
void totals_leave(int code); /* negative when there is none */

/* process.c */
_Noreturn void die(const char *format, ...) __attribute__((format(printf, 1, 2)));
int64_t now_ms(void);
int become_init(void);
int next_signal(int signals);
pid_t start_child(void);
bool owns_container(void);
int exit_code(int status);
