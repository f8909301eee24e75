/* The duties of a container's first process. */
#include "kit.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

void die(const char *format, ...) {
    char message[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    dprintf(STDERR_FILENO, "ocean-kit: %s\n", message);
    _exit(125);
}

int64_t now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* Adopts orphans, and gives a file from which `next_signal` reads SIGCHLD, SIGINT and SIGTERM. */
int become_init(void) {
    sigset_t handled;
    sigemptyset(&handled);
    sigaddset(&handled, SIGCHLD);
    sigaddset(&handled, SIGINT);
    sigaddset(&handled, SIGTERM);
    sigprocmask(SIG_BLOCK, &handled, NULL);
    signal(SIGCHLD, SIG_DFL);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    int signals = signalfd(-1, &handled, SFD_CLOEXEC | SFD_NONBLOCK);
    if (signals < 0) die("cannot receive signals: %m");
    return signals;
}

/* 0 when none is waiting. */
int next_signal(int signals) {
    struct signalfd_siginfo info;
    return read(signals, &info, sizeof info) == sizeof info ? (int)info.ssi_signo : 0;
}

/* As fork(), for a child with a session of its own and untouched signals. Returns to the parent only once the
   session exists, so that a signal for it cannot miss. */
pid_t start_child(void) {
    int ready[2];
    if (pipe(ready) < 0) return -1;
    pid_t child = fork();
    if (child == 0) {
        setsid();
        for (int number = 1; number < NSIG; number++) signal(number, SIG_DFL);
        sigset_t none;
        sigemptyset(&none);
        sigprocmask(SIG_SETMASK, &none, NULL);
    }
    close(ready[1]);
    char nothing;
    if (child > 0 && read(ready[0], &nothing, 1) < 0) die("cannot start a process: %m");
    close(ready[0]);
    return child;
}

/* Elsewhere, as in tests, "all processes" and /etc are those of somebody's machine. */
bool owns_container(void) { return getpid() == 1; }

int exit_code(int status) { return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status); }
