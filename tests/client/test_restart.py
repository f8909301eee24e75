"""With an Ocean of its own: the first admin, and following a Job across a restart."""

import re

from tests.client.shell import read_until


def test_the_first_admin_follows_a_job_across_a_crash_of_ocean(shell, tmp_path):
    server, ocean, data = shell(), shell(), str(tmp_path / "data")
    first = server.start("up", "--data", data, "--port", "0")
    link, port = re.search(r"(http://\S+:(\d+)/setup#\w+)", read_until(first.stdout, "/setup#")).groups()
    ocean("setup", link, "--email", "admin@example.org", "--name", "Admin", "--password-stdin", stdin="long enough\n")
    ocean("volume", "create", "data", "64Mi")
    ocean("admin", "type", "add", "tiny", "--cpus", "0.1", "--memory", "64Mi")
    run = ocean.start("run", "--", "echo before; timeout 100 sh -c 'until [ -e go ]; do sleep 0.1; done'; echo after")
    assert run.stdout.readline() == b"before\n"

    first.kill()
    first.wait()
    read_until(server.start("up", "--data", data, "--port", port).stdout, "ready")
    ocean("run", "--", "touch go")
    assert run.stdout.read() == b"after\n"
    assert run.wait() == 0
