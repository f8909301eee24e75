"""The web app's catalog has every sentence that the server can say to a user, and no other."""

import json
import re
from collections.abc import Iterator
from itertools import product
from typing import Any

import pytest
import typer
from pydantic_core._pydantic_core import list_all_errors
from typer.core import TyperGroup
from typer.main import get_group

from ocean_deploy.cli import app
from ocean_gateway import problems
from ocean_shared.contracts import auth, requests
from ocean_shared.contracts.fields import Input
from ocean_shared.contracts.job_file import JobFile
from ocean_shared.contracts.workloads import Kind, Status
from tests.browser.sentence_examples import composed, errors_of
from tests.browser.sentence_scanner import HOLE, NOT_FOR_THE_BROWSER, ROOT, extracted

FOLDER = ROOT / "clients/web/src/language/server"


def read(name: str) -> Any:
    return json.loads((FOLDER / name).read_text(encoding="utf-8"))


def blank(template: str) -> str:
    return re.sub(r"\{\w+\}", HOLE, template)


def catalog() -> dict[str, str]:
    """Each entry for one of Ocean's own sentences, with its file and line."""
    entries = {}
    for path in sorted(set(FOLDER.glob("catalog/*.json")) - {FOLDER / "catalog/pydantic.json"}):
        text = path.read_text(encoding="utf-8")
        for template in json.loads(text):
            line = text[: text.index(json.dumps(template) + ":")].count("\n") + 1
            entries[blank(template)] = f"{path.relative_to(ROOT)}:{line}"
    return entries


def require_none(missing: dict[str, str], way_out: str) -> None:
    if missing:
        pytest.fail("\n".join([way_out, *(f"{where}: {what}" for what, where in missing.items())]), pytrace=False)


def test_every_sentence_of_the_server_is_in_the_catalog() -> None:
    known = catalog()
    missing = {sentence: where for sentence, where in extracted()[0].items() if sentence not in known}
    require_none(missing, f"Add these to {FOLDER.relative_to(ROOT)}/catalog; placeholders.ts there has the names.")


def test_the_catalog_has_no_sentence_that_the_server_has_dropped() -> None:
    stale = {template: where for template, where in catalog().items() if template not in extracted()[0]}
    require_none(stale, "The server no longer says these. Reword or remove them.")


def test_every_place_that_is_left_out_still_has_a_sentence() -> None:
    assert extracted()[1] == NOT_FOR_THE_BROWSER


def test_every_state_that_a_sentence_can_name_has_its_word() -> None:
    states = {*auth.UserStatus, *requests.RequestStatus, *(status for status in Status if status.ended)}
    assert set(read("terms.json")) == {*states, *(kind.title() for kind in Kind)}


def test_the_catalog_has_what_pydantic_says_of_a_wrong_value_in_any_field() -> None:
    stock = {error["type"]: blank(error["message_template_python"]) + "." for error in list_all_errors()}
    known = {blank(template) for template in read("catalog/pydantic.json")}
    assert known <= set(stock.values())
    wrong = [None, True, -1, 0.5, 10**12, "", "?", "x" * 9000, "2026-13-45", [], [None], ["x"] * 9000, {}, {"x": None}]
    wrong += ["2030-01-01T00:00"]  # with no time zone
    missing = {}
    for model, value in product(set(inputs(Input)) - {JobFile}, wrong):  # only the CLI reads that, in its own words
        for error in errors_of(model, dict.fromkeys(model.model_fields, value)):
            # The gateway validates from attributes, so it never meets `model_type`.
            if error["type"] not in {"value_error", "model_type", *problems._PLAINER}:
                missing[stock[error["type"]]] = f"{model.__name__}.{error['loc'][0]}"
    require_none({what: where for what, where in missing.items() if what not in known}, "Add these to pydantic.json.")


def inputs(base: type[Input]) -> list[type[Input]]:
    return [model for child in base.__subclasses__() for model in (child, *inputs(child))]


def test_the_examples_that_the_web_app_is_tested_on_are_what_the_rules_really_say() -> None:
    assert [example["server"] for example in read("examples.json")] == list(composed())


def commands_in(sentence: str) -> Iterator[list[str]]:
    """In "`ocean sweep hold` or `cancel`", the second stands for `ocean sweep cancel`."""
    for command, others in re.findall(r"`ocean ([^`]+)`((?:(?:,| or) `[a-z-]+`)*)", sentence):
        words = command.split()
        yield words
        yield from ([*words[:-1], other] for other in re.findall(r"`([a-z-]+)`", others))


def exists(words: list[str]) -> bool:
    command: Any = get_group(app)
    while isinstance(command, TyperGroup) and words:
        context = typer.Context(command)
        if not command.get_command(context, words[0]):
            return False
        _, command, words = command.resolve_command(context, words)
    options = {name for parameter in command.params for name in (*parameter.opts, *parameter.secondary_opts)}
    runs = not isinstance(command, TyperGroup) or command.invoke_without_command
    takes_arguments = any(parameter.param_type_name == "argument" for parameter in command.params)
    stray = words and not words[0].startswith("-") and not takes_arguments
    return runs and not stray and all(word in options for word in words if word.startswith("--"))


@pytest.mark.parametrize("command", ["group list", "groups list", "job", "job lengthen", "up --colour"])
def test_a_command_that_the_cli_lacks_is_noticed(command: str) -> None:
    assert not exists(command.split())


def test_every_command_that_a_sentence_names_exists() -> None:
    named = {" ".join(words): where for sentence, where in extracted()[0].items() for words in commands_in(sentence)}
    assert {"job extend", "sweep cancel"} <= set(named)
    unknown = {f"ocean {command}": where for command, where in named.items() if not exists(command.split())}
    require_none(unknown, "The `ocean` command has none of these.")
