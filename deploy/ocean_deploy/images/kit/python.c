/* Starts the kit's own Python, which needs nothing of the image: as the `ocean` command, or as a Volume's keeper. */
#include "kit.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

int run_python(const char *folder, const char *module, int count, char **arguments) {
    char *kit = own_folder(), *loader = path_in(kit, "ld.so");
    char *start[] = {loader, "--library-path", text_of("%s:%s", folder, kit), path_in(folder, "python3"),
                     "-X",   "utf8",           "-c",                          text_of("import start; start.run('%s')", module)};
    char **all = calloc(sizeof start / sizeof *start + count + 1, sizeof *all);
    if (!all) die("out of memory");
    memcpy(mempcpy(all, start, sizeof start), arguments, count * sizeof *arguments);
    flock(open(folder, O_RDONLY | O_CLOEXEC), LOCK_SH); /* `install-all` may still be copying it */
    unsetenv("LD_PRELOAD");
    execv(loader, all);
    die("cannot start Python: %m");
}
