"""Encrypting what is stored."""

from pathlib import Path

import pytest

from ocean_shared.sealing import Sealer, WrongKey


def test_a_sealed_text_opens_only_with_its_key_and_for_its_purpose(tmp_path):
    sealed = Sealer(tmp_path, None).seal("hush", "mine")
    key = tmp_path / "secret.key"
    assert key.stat().st_mode & 0o777 == 0o600
    assert Sealer(tmp_path, None).open(sealed, "mine") == Sealer(Path(), key.read_text()).open(sealed, "mine") == "hush"
    for sealer, purpose in ((Sealer(tmp_path, None), "theirs"), (Sealer(tmp_path, "x" * 32), "mine")):
        with pytest.raises(WrongKey):
            sealer.open(sealed, purpose)
