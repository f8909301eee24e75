"""SSH public keys, as people paste them."""

import contextlib
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ocean_auth.public_keys import parse


def keygen(*arguments):
    return subprocess.run(["ssh-keygen", *arguments], capture_output=True, text=True, check=True).stdout


def new_key(folder, *kind):
    keygen("-q", "-N", "", "-C", "내 laptop", "-f", folder / "key", "-t", *kind)
    return (folder / "key.pub").read_text()


@pytest.fixture(scope="module")
def line(tmp_path_factory):
    return new_key(tmp_path_factory.mktemp("key"), "ed25519").strip()


@pytest.mark.parametrize("kind", [["ed25519"], ["ecdsa"], ["rsa", "-b", "2048"]])
def test_the_fingerprint_is_that_of_ssh_keygen(tmp_path, kind):
    key = parse(new_key(tmp_path, *kind))

    assert key.fingerprint == keygen("-l", "-f", tmp_path / "key.pub").split()[1]
    assert key.comment == "내 laptop"


def test_what_editors_add_is_ignored(line):
    assert parse(f"\ufeff  {line.replace(' ', chr(9), 1)}\r\n\r\n") == parse(line)


def test_what_is_not_one_plain_key_is_refused_with_the_cause(line, tmp_path):
    causes = {f'command="id" {line}': "not an Ed25519", f"{line}\n{line}": "one by one", line[:40]: "cut short"}
    causes |= {line.replace("ssh-ed25519", "ssh-rsa"): "damaged", new_key(tmp_path, "rsa", "-b", "1024"): "2048 bits"}
    causes |= {(tmp_path / "key").read_text(): "private key", keygen("-e", "-f", tmp_path / "key.pub"): "ssh-keygen -i"}

    for text, cause in causes.items():
        with pytest.raises(ValueError, match=cause):
            parse(text)


@settings(derandomize=True, database=None)
@given(st.integers(0, 90), st.text(max_size=5))
def test_a_damaged_key_is_refused_or_stays_two_words(line, place, junk):
    with contextlib.suppress(ValueError):
        assert len(parse(line[:place] + junk + line[place:]).line.split()) == 2
