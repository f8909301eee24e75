"""The kinds of value that users type, each with its limit."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer, WithJsonSchema

from ocean_shared.quantities import MAX_SIZE, MIB, format_size, parse_size

MAX_GPUS = 10_000
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


class Input(BaseModel):
    """What a user sends. A misspelt field is refused, where ignoring it would run something else than was meant."""

    model_config = ConfigDict(extra="forbid")


def _printable(text: str, but: str = "") -> str:
    for character in text:
        hidden = unicodedata.category(character) in {"Cc", "Cs", "Zl", "Zp"} or character in _DIRECTION_CONTROLS
        if hidden and character not in but:
            raise ValueError(f"Remove the control character U+{ord(character):04X}.")
    # macOS writes Korean decomposed; both spellings must be one name.
    return unicodedata.normalize("NFC", text).strip()


def _name(text: str) -> str:
    name = _printable(text)
    if all(unicodedata.category(character) in {"Cf", "Zs"} for character in name):
        raise ValueError("Give a name with at least one visible character.")
    return name


def _bytes(value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError("Write a size as a number and a unit, such as 512Mi or 10Gi.")
    size = parse_size(value) if isinstance(value, str) else value
    if size < MIB:
        raise ValueError("The least size is 1Mi. A number with no unit is bytes: write 10Gi, not 10.")
    if size > MAX_SIZE:
        raise ValueError("That size is beyond any disk. Check its unit.")
    return size


Id = Annotated[str, Field(max_length=64)]
Name = Annotated[str, Field(max_length=63), AfterValidator(_name)]
Note = Annotated[str, Field(max_length=2000), AfterValidator(lambda text: _printable(text, but="\r\n\t"))]
Search = Annotated[str, Field(max_length=254), AfterValidator(_printable)]
GpuCount = Annotated[int, Field(ge=0, le=MAX_GPUS, strict=True)]
Size = Annotated[
    int,
    BeforeValidator(_bytes),
    PlainSerializer(format_size, when_used="json"),
    WithJsonSchema({"type": "string", "examples": ["512Mi", "10Gi"]}),
]
"""Bytes in code, `10Gi` in JSON."""
