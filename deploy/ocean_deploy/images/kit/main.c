/* Picks the command. */
#include "kit.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    /* Dropbear calls a login shell by its name, behind a hyphen when there is no command. */
    const char *name = basename(argv[0]);
    if (!strcmp(name + (name[0] == '-'), LOGIN_NAME)) return log_in(argc, argv);

    if (!strcmp(name, CLIENT_NAME)) return run_python(own_folder(), "ocean.cli", argc - 1, argv + 1);
    if (argc == 4 && !strcmp(argv[1], "keep")) return run_python(PYTHON_FOLDER, "ocean_workloads.keeper.server", 2, argv + 2);
    if (argc == 2 && !strcmp(argv[1], "install")) return install(false);
    if (argc == 2 && !strcmp(argv[1], "install-all")) return install(true);
    if (argc == 2 && !strcmp(argv[1], "serve")) return serve();
    if (argc == 2 && !strcmp(argv[1], "sshd")) return sshd();
    if (argc > 3 && !strcmp(argv[1], "run") && !strcmp(argv[2], "--")) return run(argv + 3, false);
    if (argc > 3 && !strcmp(argv[1], "run-together") && !strcmp(argv[2], "--")) return run(argv + 3, true);
    fputs("usage: ocean-kit install[-all] | serve | sshd | keep FOLDER PORT | run[-together] -- COMMAND [ARG...]\n", stderr);
    return 2;
}
