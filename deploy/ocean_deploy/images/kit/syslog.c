/* Beside account.c in the SSH programs' library. Dropbear, when handed a connection, logs only to syslog, which no
   container runs: this sends its lines to the container's log instead. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

static int log_file = -1;

/* Copied now, because stderr becomes the user's terminal during a login. */
void openlog(const char *name, int options, int facility) {
    (void)name, (void)options, (void)facility;
    if (log_file < 0) log_file = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 3);
}

/* What syslog() is compiled to in Debian's hardened builds. */
void __syslog_chk(int priority, int flag, const char *format, ...) {
    (void)priority, (void)flag;
    char line[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    dprintf(log_file, "[%d] %s\n", getpid(), line);
}
