"""`ocean-kit serve` and `install`: the sidecar."""

import os
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.images.job import TOKEN, Job

MIB = 1 << 20
HEADERS = f"HTTP/1.1\r\nOcean-Token: {TOKEN}\r\n".encode()


def exchange(job: Job, sent: bytes) -> bytes:
    with socket.create_connection(("127.0.0.1", job.port)) as connection:
        connection.sendall(sent)
        return connection.makefile("rb").read()


def test_headers_tell_the_start_and_the_end(job: Job) -> None:
    def marks(offset: int, wait_ms: int, limit: int = MIB) -> tuple[bytes, bool, bool]:
        answer = job.read(offset, wait_ms, limit)
        return answer.content, "Ocean-Started" in answer.headers, "Ocean-Final" in answer.headers

    os.mkfifo(job.folder / "gate")
    assert marks(0, wait_ms=10) == (b"", False, False)
    job.shell("printf ab; cat gate")
    assert marks(0, wait_ms=60_000) == (b"ab", True, False)
    (job.folder / "gate").write_text("")
    assert marks(2, wait_ms=60_000) == (b"", True, True)
    assert marks(0, wait_ms=0, limit=1) == (b"a", True, False)
    assert marks(1, wait_ms=0) == (b"b", True, True)


def test_several_waiting_clients_all_get_the_first_bytes(job: Job) -> None:
    with ThreadPoolExecutor(8) as pool:
        answers = [pool.submit(job.read) for _ in range(8)]
        job.shell("printf 'no newline'; sleep 600")
        assert {answer.result().content for answer in answers} == {b"no newline"}


def test_the_output_is_final_when_run_itself_is_killed(job: Job) -> None:
    os.mkfifo(job.folder / "gate")
    process = job.shell("echo ready; cat gate")
    job.output(until=b"ready\n")
    process.kill()
    assert job.output() == b"ready\n"
    (job.folder / "gate").write_text("")


def test_acknowledged_bytes_leave_the_disk_and_are_never_served_as_zeros(job: Job) -> None:
    job.shell(f"yes | head -c {8 * MIB + 2}")
    assert len(job.output()) == 8 * MIB + 2
    job.read(8 * MIB + 2)
    assert (job.folder / "output").stat().st_blocks * 512 < MIB
    assert job.read(0).status_code == 410

    job.sidecar.kill()
    job.start_sidecar()
    assert job.read(0).status_code == 410
    assert job.output(8 * MIB) == b"y\n"


def test_a_sidecar_told_to_leave_stays_until_the_last_byte_is_acknowledged(job: Job) -> None:
    job.run("echo", "last").wait()
    job.sidecar.terminate()
    assert job.output() == b"last\n"
    assert job.output() == b"last\n"
    assert job.read(5).headers["Ocean-Final"] == "true"
    assert job.sidecar.wait() == 0


def test_a_sidecar_leaves_at_once_when_nothing_began_and_then_nothing_does(job: Job) -> None:
    job.sidecar.terminate()
    assert job.sidecar.wait() == 0
    assert job.run("true").wait() == 143


@pytest.mark.parametrize("token", ["", TOKEN[:-1], TOKEN + "x", TOKEN.upper()])
def test_a_wrong_token_neither_reads_nor_stops(job: Job, token: str) -> None:
    assert job.http.get("/output", headers={"Ocean-Token": token}).status_code == 403
    assert job.http.post("/stop?grace=0", headers={"Ocean-Token": token}).status_code == 403
    assert job.run("true").wait() == 0


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (b"GET /output HTTP/1.1\r\n\r\n", 403),
        (b"\r\n\r\n", 400),
        (b"GET\0 / HTTP/1.1\r\n\r\n", 400),
        (b"GET /" + b"x" * 20_000, 400),
        (b"GET /output?offset=-1 " + HEADERS + b"Connection: close\r\n\r\n", 400),
        (b"GET /output?limit=" + b"9" * 30 + b" " + HEADERS + b"Connection: close\r\n\r\n", 400),
        (b"POST /stop " + HEADERS + b"Connection: close\r\n\r\n", 400),
        (b"GET /stop?grace=1 " + HEADERS + b"Connection: close\r\n\r\n", 404),
        (b"POST /stop?grace=1 " + HEADERS + b"Content-Length: 2\r\n\r\n{}", 200),
    ],
    ids=range(9),
)
def test_odd_requests_get_an_answer_and_do_no_harm(job: Job, sent: bytes, status: int) -> None:
    assert exchange(job, sent).startswith(b"HTTP/1.1 %d " % status)
    assert job.read(wait_ms=0).status_code == 200


def test_one_connection_carries_many_requests(job: Job) -> None:
    request = b"GET /output " + HEADERS
    assert exchange(job, (request + b"\r\n") * 3 + request + b"Connection: close\r\n\r\n").count(b"200 OK") == 4


def test_silent_connections_do_not_crowd_out_ocean(job: Job) -> None:
    with ExitStack() as stack:
        for _ in range(100):
            stack.enter_context(socket.create_connection(("127.0.0.1", job.port)))
        assert job.read(wait_ms=0).status_code == 200


def test_the_sidecar_follows_no_link_in_the_shared_folder(kit: Path, tmp_path: Path) -> None:
    shared, outside = tmp_path / "shared", tmp_path / "outside"
    shared.mkdir()
    outside.write_text("untouched")
    for name in ("ocean-kit", ".partial", "output"):
        (shared / name).symlink_to(outside)
    env = {"OCEAN_KIT_DIR": str(shared), "OCEAN_KIT_TOKEN": TOKEN, "OCEAN_KIT_PORT": "0"}

    subprocess.run([kit, "install"], env=env, check=True)
    assert (shared / "ocean-kit").read_bytes() == kit.read_bytes()
    assert b"cannot open" in subprocess.run([kit, "serve"], env=env, capture_output=True).stderr
    assert outside.read_text() == "untouched"


def test_an_installation_that_is_cut_short_leaves_no_program_to_start(kit: Path, tmp_path: Path) -> None:
    source = tmp_path / "kit"
    source.mkdir()
    program = shutil.copy(kit, source)
    for name in "abcdefgh":
        (source / name).touch()
    for name in "abcdefgh":
        (tmp_path / name / name).mkdir(parents=True)  # which no file can replace
        assert subprocess.run([program, "install"], env={"OCEAN_KIT_DIR": str(tmp_path / name)}).returncode != 0
        assert not (tmp_path / name / "ocean-kit").exists()


def test_the_sidecar_does_not_start_without_a_token(kit: Path, tmp_path: Path) -> None:
    done = subprocess.run([kit, "serve"], env={"OCEAN_KIT_DIR": str(tmp_path)}, capture_output=True)
    assert done.returncode != 0
    assert b"OCEAN_KIT_TOKEN" in done.stderr
