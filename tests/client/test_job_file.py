"""Jobs and sweeps written in YAML."""

import json

import pytest

from ocean import OceanError
from ocean.job_file import parse

TRAPS = ["1e-3", "no", "012", "3.10", "0x1F", "1_000", "12:30", "2026-01-02", "null", "True", ".inf", "~"]


def test_values_stay_as_they_were_typed():
    env = "".join(f"  V{number}: {value}\n" for number, value in enumerate(TRAPS))
    read = parse(f"name: 007\ncommand: [sleep, 010]\nenv:\n{env}grid:\n  on: [{', '.join(TRAPS)}]".encode())
    assert (read.name, read.command) == ("007", ["sleep", "010"])
    assert list(read.env.values()) == read.grid["on"] == TRAPS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_numbers_switches_and_aliases_are_read_however_the_file_was_saved(encoding):
    text = "---\ncommand: |\n  a\n  학습\nretries: 010\nheld: yes\nimage:\ntime_limit: 2h\n"
    text += "volumes: a\ngrid: {A: &v [1], B: *v}"
    read = parse(text.replace("\n", "\r\n").encode(encoding))
    assert (read.command, read.retries, read.held, read.image, read.time_limit) == ("a\n학습\n", 10, True, None, 7200)
    assert (read.volumes, read.grid) == (["a"], {"A": ["1"], "B": ["1"]})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "such as `command: python train.py`"),
        ("- a", "FIELD: VALUE"),
        ("name: a", "`command`: This field is needed"),
        ("comand: a", "line 1: `comand`: There is no such field. Write `command`"),
        ("command: a\nenv:\n  A: 1\n  A: 2", "line 4: `A` is on line 3 too"),
        ("command: a\n\nretries: many", "line 3: `retries`: Write a whole number"),
        ("command: a\ntime_limit: 1:30:00", "line 2: `time_limit`: Write a duration with its units"),
        ("command: a\ngrid:\n  lr: 0.1, 0.2", "line 3: `grid.lr`: Write a list"),
        ("command: a\ngrid:\n  lr: [[1]]", "line 3: There are more values or levels"),
        ("command: a\ncanary: true", "are for a sweep"),
        ("command: a\nenv:\n\tA: 1", "line 3: This is not one YAML document"),
        ("command: a\n---\ncommand: b", "line 2: This is not one YAML document"),
        ("command: !!python/name:os.system a", "line 1: Ocean reads no tag"),
        ("command: &a [*a]", "Check its aliases"),
        (f"grid: {{a: &a [{'1,' * 200}], {''.join(f'k{n}: *a,' for n in range(200))}}}", "Check its aliases"),
        ("command: " + "[" * 2000, "too deep"),
        ("#" * 300_000, "256 KiB at most"),
        ("command: \udcb0", "Save the file as UTF-8"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_bad_file_is_refused_with_its_line_or_field(text, message):
    with pytest.raises(OceanError) as refused:
        parse(text.encode(errors="surrogateescape"), "job.yaml")
    assert refused.value.detail.startswith("job.yaml") and message in refused.value.detail


def test_the_printed_schema_is_the_published_one(local_lab, shell):
    assert json.loads(shell()("job", "schema").out) == local_lab.visitor().get("/job.schema.json")
