"""What a workload may be given as its command and its environment."""

import re
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

MAX_COMMAND_BYTES = 64 * 1024
MAX_ENV_BYTES = 32 * 1024
MAX_WORDS = 2000
_VARIABLE = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


def _within(limit: int, texts: list[str], what: str) -> None:
    if len(texts) > MAX_WORDS:
        raise ValueError(f"At most {MAX_WORDS} words fit in {what}. Put the rest in a file in a Volume.")
    if any("\0" in text for text in texts):
        raise ValueError(f"Remove the NUL character from {what}.")
    try:
        size = sum(len(text.encode()) + 1 for text in texts)
    except UnicodeEncodeError:
        raise ValueError(f"Write {what} as valid Unicode.") from None
    if size > limit:
        raise ValueError(f"At most {limit // 1024} KiB fit in {what}. Put the rest in a file in a Volume.")


def _command(command: object) -> object:
    words = [command] if isinstance(command, str) else command
    if not (isinstance(words, list) and words and all(isinstance(word, str) for word in words) and words[0].strip()):
        raise ValueError('Give a shell line, or a list of arguments such as ["python", "train.py"].')
    _within(MAX_COMMAND_BYTES, words, "the command")
    return command


def environment(env: dict[str, str]) -> dict[str, str]:
    for name in env:
        if not _VARIABLE.fullmatch(name):
            raise ValueError("A variable's name has letters, digits and _ only, and no digit first.")
        if name == "NVIDIA_VISIBLE_DEVICES":
            raise ValueError("Ocean sets NVIDIA_VISIBLE_DEVICES. Choose GPUs with the instance type.")
    _within(MAX_ENV_BYTES, [*env, *env.values()], "the environment")
    return env


Command = Annotated[str | list[str], BeforeValidator(_command)]
Environment = Annotated[dict[str, str], AfterValidator(environment)]
