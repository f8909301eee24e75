"""Reads a Job or a sweep from YAML. A value is the text that was typed, unless its field is a number or a switch."""

import difflib
import re
from os import PathLike
from pathlib import Path
from typing import NoReturn

import yaml
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from ocean.errors import OceanError
from ocean.models import JobFile

MAX_BYTES = 256 * 1024
_MAX_VALUES = 30_000  # also with each alias spelt out
_MAX_DEPTH = 3
_NUMBERS = ("nodes", "priority", "retries", "repeat", "max_running", "time_limit")
_SWITCHES = ("preemptible", "held", "canary", "own_folder", "project")
_LISTS = ("volumes", "after")
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "seq", "map", "int", "float", "bool")}
_SHAPES = {
    "missing": "This field is needed.",
    "list_type": "Write a list, such as [a, b].",
    "dict_type": "Write a line NAME: VALUE for each.",
    "string_type": "Write one value, in quotes if it has brackets, braces or a colon.",
    "int_type": "Write a whole number.",
    "bool_type": "Write true or false.",
    "bool_parsing": "Write true or false.",
    "none_required": "Name the folder to freeze as `project`.",
}

_Place = tuple[str | int, ...]


def load(path: str | PathLike[str]) -> JobFile:
    with Path(path).open("rb") as file:
        return parse(file.read(MAX_BYTES + 1), str(path))


def parse(text: bytes, name: str = "The job file") -> JobFile:
    return _Reader(name).read(text)


class _Reader:
    def __init__(self, name: str) -> None:
        self._name = name
        self._lines: dict[_Place, int] = {}

    def read(self, text: bytes) -> JobFile:
        if len(text) > MAX_BYTES:
            self._refuse(
                None, f"A job file has {MAX_BYTES >> 10} KiB at most. Keep long scripts and lists in the project."
            )
        fields = self._value(top, ()) if (top := self._compose(text)) else None
        if not isinstance(fields, dict):
            self._refuse(None, "Write a line FIELD: VALUE for each field, such as `command: python train.py`.")
        try:
            return JobFile.model_validate({name: value for name, value in fields.items() if value is not None})
        except ValidationError as invalid:
            self._explain(min(invalid.errors(), key=lambda each: each["type"] != "extra_forbidden"))

    def _compose(self, text: bytes) -> yaml.Node | None:
        try:
            top: yaml.Node | None = yaml.compose(text, yaml.BaseLoader)
        except yaml.MarkedYAMLError as error:
            problem = ", ".join(filter(None, [error.context, error.problem]))
            advice = (
                "Indent with spaces, and put a value in quotes if it has `: ` or starts with a sign such as * or {."
            )
            self._refuse(
                error.problem_mark.line + 1 if error.problem_mark else None,
                f"This is not one YAML document ({problem}). {advice}",
            )
        except yaml.reader.ReaderError as error:
            self._refuse(None, f"Character {error.position + 1} is not text ({error.reason}). Save the file as UTF-8.")
        except (RecursionError, ValueError, OverflowError):
            self._refuse(None, "It is nested too deep, or has an escape that is no character.")
        return top

    def _value(self, node: yaml.Node, place: _Place) -> object:
        line = self._lines.setdefault(place, node.start_mark.line + 1)
        if len(self._lines) > _MAX_VALUES or len(place) > _MAX_DEPTH:
            self._refuse(
                line, "There are more values or levels than a job file can have. Check its aliases and brackets."
            )
        if node.tag not in _TAGS:
            self._refuse(line, f"Ocean reads no tag such as {node.tag}. Put a value that starts with ! in quotes.")
        if isinstance(node, yaml.ScalarNode):
            return _typed(str(place[0]), node) if len(place) == 1 else node.value
        if isinstance(node, yaml.SequenceNode):
            return [self._value(each, (*place, index)) for index, each in enumerate(node.value)]
        fields: dict[str, object] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                self._refuse(key.start_mark.line + 1, "Put a value that has braces in quotes.")
            if first := self._lines.get((*place, key.value)):
                self._refuse(key.start_mark.line + 1, f"`{key.value}` is on line {first} too. Give it once.")
            self._lines[*place, key.value] = key.start_mark.line + 1
            fields[key.value] = self._value(value, (*place, key.value))
        return fields

    def _explain(self, error: ErrorDetails) -> NoReturn:
        place = error["loc"]
        while len(place) > 1 and place not in self._lines:
            place = place[:-1]
        message = _SHAPES.get(error["type"]) or error["msg"].removeprefix("Value error, ").rstrip(".") + "."
        if error["type"] == "extra_forbidden":
            known = [name for name in JobFile.model_fields if name != "code"]
            close = difflib.get_close_matches(str(place[0]).lower(), known, 1, 0.75)
            message = f"There is no such field. Write {f'`{close[0]}`' if close else 'any of ' + ', '.join(known)}."
        field = ".".join(part for part in place if isinstance(part, str))
        self._refuse(self._lines.get(place) if place else None, f"`{field}`: {message}" if field else message)

    def _refuse(self, line: int | None, message: str) -> NoReturn:
        raise OceanError("invalid_job_file", f"{self._name}{f', line {line}' if line else ''}: {message}") from None


def _typed(field: str, node: yaml.ScalarNode) -> object:
    text: str = node.value
    if not node.style and text in ("", "~", "null") and field in JobFile.model_fields:
        return None
    if field in _NUMBERS and re.fullmatch(r"[-+]?[0-9]{1,18}", text):
        return int(text)
    if field in _SWITCHES and not node.style:
        return _TRUTH.get(text.lower(), text)
    return [text] if field in _LISTS else text
