/* `run`: the first process of a Job's container. It spools the command's output and sees to its end. */
#include "kit.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define RETRY_MS 200
#define MAX_UNTAKEN ((off_t)1 << 30)
#define NEVER INT64_MAX

struct job {
    pid_t command;
    pid_t processes; /* all of them, for kill() and waitpid() */
    int code; /* -1 while the command lives */
    bool stopping;
    int64_t kill_at;
    int stop_file, pipe, spool, stamps, taken;
    bool over;
    time_t stamped;
    off_t stops_read;
    char buffer[1 << 16];
    ssize_t buffered, spooled;
};

static void begin(void) {
    int running = open_shared(RUNNING_FILE);
    /* The lock comes first: the sidecar takes a mark with no lock for the end. */
    if (flock(running, LOCK_EX | LOCK_NB) < 0 || size_of(running) > 0) die("this Job's command has been run before");
    if (write(running, "1", 1) < 0) die("cannot mark the start: %m");
}

static _Noreturn void become(char **command, int output) {
    int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    dup2(nothing, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    execvp(command[0], command);
    if (errno == ENOENT) {
        dprintf(STDERR_FILENO, "ocean: %s: command not found\n", command[0]);
        _exit(127);
    }
    dprintf(STDERR_FILENO, "ocean: %s: cannot be run: %m\n", command[0]);
    _exit(126);
}

static void start(struct job *job, char **command) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) < 0) die("cannot make a pipe: %m");
    /* A command that changes its user must still be able to open /dev/stdout. */
    fchmod(ends[1], 0666);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    job->command = start_child();
    if (job->command < 0) die("cannot start a process: %m");
    if (job->command == 0) become(command, ends[1]);
    /* The writing end stays open here, so the pipe never signals a hang-up while processes may reopen it. */
    job->pipe = ends[0];
    job->processes = owns_container() ? -1 : -job->command;
}

static bool disk_is_full(const struct job *job) { return job->spooled < job->buffered; }

static bool has_room(const struct job *job) {
    off_t beyond = size_of(job->spool) - MAX_UNTAKEN;
    return job->over || beyond < 0 || beyond / RELEASE_STEP < size_of(job->taken);
}

/* It goes before its bytes, so that whoever sees a byte can see its time. */
static void stamp(struct job *job) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (now.tv_sec == job->stamped) return;
    struct stamp stamp = {size_of(job->spool), now.tv_sec};
    if (write(job->stamps, &stamp, sizeof stamp) == sizeof stamp) job->stamped = now.tv_sec;
}

/* Moves one buffer, and says whether it did. What a full disk or spool refuses is kept for the next call. */
static bool spool(struct job *job) {
    if (!disk_is_full(job)) {
        job->spooled = 0;
        job->buffered = read(job->pipe, job->buffer, sizeof job->buffer);
        if (job->buffered <= 0) return false;
    }
    if (!has_room(job)) return false;
    stamp(job);
    ssize_t written = write(job->spool, job->buffer + job->spooled, job->buffered - job->spooled);
    if (written > 0) job->spooled += written;
    return written > 0;
}

static void ask_to_end(struct job *job, int number) {
    job->stopping = true;
    kill(job->processes, number);
    kill(job->processes, SIGCONT);
}

static void obey_stops(struct job *job) {
    uint32_t grace;
    while (pread(job->stop_file, &grace, sizeof grace, job->stops_read) == sizeof grace) {
        if (job->stops_read == 0) ask_to_end(job, SIGTERM);
        job->stops_read += sizeof grace;
        int64_t kill_at = now_ms() + (int64_t)grace * 1000;
        if (kill_at < job->kill_at) job->kill_at = kill_at;
    }
}

/* Says whether any process is left. */
static bool reap(struct job *job, int options) {
    int status;
    pid_t ended;
    while ((ended = waitpid(job->processes, &status, options)) > 0)
        if (ended == job->command && job->code < 0) job->code = exit_code(status);
    return ended == 0;
}

static int patience_ms(const struct job *job, bool must_look_again) {
    int64_t left = job->kill_at - now_ms(), most = must_look_again ? RETRY_MS : INT_MAX;
    return left < 0 ? 0 : left < most ? left : most;
}

int run(char **command, bool together) {
    static struct job job = {.code = -1, .kill_at = NEVER};
    int signals = become_init();
    job.spool = open_shared(OUTPUT_FILE);
    job.stamps = open_shared(STAMPS_FILE);
    job.taken = open_shared(TAKEN_FILE);
    job.stop_file = open_shared(STOP_FILE);
    int stops = watch_writes(job.stop_file, -1);
    begin();
    if (size_of(job.stop_file) > 0 || (together && !barrier_await(signals, job.stop_file))) return 128 + SIGTERM;
    if (owns_container()) furnish_image(false);
    totals_announce();
    totals_begin();
    start(&job, command);

    while (now_ms() < job.kill_at) {
        struct pollfd ready[] = {
            {signals, POLLIN, 0}, {stops, POLLIN, 0}, {disk_is_full(&job) ? -1 : job.pipe, POLLIN, 0}};
        poll(ready, 3, patience_ms(&job, stops < 0 || disk_is_full(&job)));
        spool(&job);
        if (ready[1].revents || stops < 0) {
            forget_writes(stops);
            obey_stops(&job);
        }
        if (!ready[0].revents) continue;
        for (int number; (number = next_signal(signals));)
            if (number != SIGCHLD) ask_to_end(&job, number);
        /* A shell dies of SIGTERM at once, while the program behind it is still saving a checkpoint. */
        if (!reap(&job, WNOHANG) || (job.code >= 0 && !job.stopping)) break;
    }
    kill(job.processes, SIGKILL);
    reap(&job, 0);
    job.over = true;
    while (spool(&job)) {}
    if (disk_is_full(&job)) dprintf(STDERR_FILENO, "ocean-kit: the end of the output is lost: %m\n");
    totals_leave(job.code);
    return job.code;
}
