"""The web app's catalog has every sentence that the server can say to a user, and no other.

A sentence is any string in the server's source that opens as one does, except docstrings, what goes to a logger or is
compared with, migrations, and the places in `NOT_FOR_THE_BROWSER`. Parts that the source spells out (a variable, a
choice, a table's values, an argument) are filled in, in every combination. Any other part is a placeholder.
"""

import ast
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from functools import cache
from itertools import cycle, product
from pathlib import Path
from typing import Any

import pytest
from pydantic import ValidationError
from pydantic_core._pydantic_core import list_all_errors

from ocean_auth import users
from ocean_auth.tables import UserRow
from ocean_gateway import problems
from ocean_quota import policy
from ocean_quota.grants import Allowance
from ocean_shared.contracts import auth, offer, quota, volumes, workloads
from ocean_shared.contracts.fields import Input
from ocean_shared.contracts.gpu_catalog import Node, Pool
from ocean_shared.contracts.messages import Caller
from ocean_shared.contracts.workloads import Demand, Kind, Status
from ocean_shared.quantities import GIB
from ocean_workloads.lifecycle import rules, submission
from ocean_workloads.runtimes.port import Cause, Ended
from ocean_workloads.tables import WorkloadRow

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "clients/web/src/language/server"
HOLE = "{}"

NOT_FOR_THE_BROWSER = {
    # Said in the terminal of whoever starts Ocean.
    "ocean_auth/settings.py",
    "ocean_shared/store/migrate.py",
    "ocean_workloads/installation.py",
    "runtimes/choice.py",
    "runtimes/kubernetes/api.py:open",
    "runtimes/kubernetes/runtime.py:_take_up",
    "runtimes/local/gpus.py",
    "runtimes/local/host.py",
    "runtimes/local/runtime.py:_survey",
    "runtimes/local/sandbox.py:limitations",
    "runtimes/local/trial.py",
    # The API's and the bus's own descriptions.
    "ocean_gateway/app.py",
    "ocean_shared/asyncapi.py",
    # Written into a Job's output, which is shown as it is.
    "ocean_logs/capture.py",
    # Served in place of the web app's own files.
    "ocean_gateway/pages.py",
}

Scope = ast.Module | ast.FunctionDef | ast.AsyncFunctionDef
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


class Source:
    def __init__(self) -> None:
        paths = sorted([*ROOT.glob("shared/ocean_*/**/*.py"), *ROOT.glob("services/*/ocean_*/**/*.py")])
        self.modules = {path: ast.parse(path.read_text()) for path in paths if "migrations" not in path.parts}
        self.parents: dict[ast.AST, ast.AST] = {}
        self.calls: defaultdict[str, list[ast.Call]] = defaultdict(list)
        self.values: defaultdict[tuple[Scope, str], list[ast.expr]] = defaultdict(list)
        self.filled_in: set[ast.AST] = set()
        for module in self.modules.values():
            for node in ast.walk(module):
                self.parents.update(dict.fromkeys(ast.iter_child_nodes(node), node))
                match node:
                    case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
                        self.calls[name].append(node)
                    case ast.Assign([ast.Name(name)], value) | ast.NamedExpr(ast.Name(name), value):
                        self.values[self.scopes(node)[0], name].append(value)

    def scopes(self, node: ast.AST) -> list[Scope]:
        """From the innermost."""
        if not (parent := self.parents.get(node)):
            return []
        return [parent, *self.scopes(parent)] if isinstance(parent, (ast.Module, *FUNCTIONS)) else self.scopes(parent)

    def places(self, path: Path, node: ast.AST) -> set[str]:
        """The members of `NOT_FOR_THE_BROWSER` that it is in."""
        names = [path.as_posix(), *(f"{path.as_posix()}:{s.name}" for s in self.scopes(node)[:-1])]
        return {place for place in NOT_FOR_THE_BROWSER if any(name.endswith(f"/{place}") for name in names)}

    def strings(self, node: ast.AST) -> Iterator[ast.expr]:
        match node:
            case ast.Expr(ast.Constant()) | ast.Compare() | ast.Call(ast.Attribute(ast.Name("log" | "logger"))):
                return
            case ast.Call(ast.Attribute(attr="startswith" | "removeprefix")):
                return
            case ast.JoinedStr() | ast.Constant(str()):
                yield node
            case _:
                for child in ast.iter_child_nodes(node):
                    yield from self.strings(child)

    def spellings(self, node: ast.expr) -> list[str]:
        match node:
            case ast.Constant(str(text)):
                return [text]
            case ast.JoinedStr(parts):
                return ["".join(each) for each in product(*map(self.spellings, parts))]
            case ast.FormattedValue(value):
                return self._any_of([value])
            case ast.IfExp(_, one, other):
                return self._any_of([one, other])
            case ast.Dict(_, values):
                return self._any_of(values)
            case ast.Call(ast.Attribute(table, "get")) | ast.Subscript(table):
                return self._any_of([table])
            # A constant is a figure or a name to the reader, unless it has words.
            case ast.Name(name):
                return [text if " " in text or not name.isupper() else HOLE for text in self._named(node, name)]
            case ast.Attribute(ast.Name(stem), name) if name.isupper():
                modules = [module for path, module in self.modules.items() if path.stem == stem]
                texts = self._any_of([value for module in modules for value in self.values[module, name]])
                return [text if " " in text else HOLE for text in texts]
        return [HOLE]

    def _any_of(self, nodes: list[ast.expr]) -> list[str]:
        self.filled_in.update(nodes)
        return sorted({text for node in nodes for text in self.spellings(node)}) or [HOLE]

    def _named(self, node: ast.expr, name: str) -> list[str]:
        for scope in self.scopes(node):
            if values := self.values[scope, name]:
                return self._any_of([value for value in values if node not in ast.walk(value)])
            if isinstance(scope, FUNCTIONS) and name in (names := [each.arg for each in scope.args.args]):
                return self._passed(scope, names.index(name))
        return [HOLE]

    def _passed(self, function: ast.FunctionDef | ast.AsyncFunctionDef, index: int) -> list[str]:
        if isinstance(self.parents[function], ast.ClassDef):
            return [HOLE]
        calls = [call for call in self.calls[function.name] if len(call.args) > index]
        if function.name.startswith("_"):
            calls = [call for call in calls if self.scopes(call)[-1] is self.scopes(function)[-1]]
        given = [call.args[index] for call in calls]
        return self._any_of([each if isinstance(each, ast.Constant) else ast.Constant(None) for each in given])


def sentences_in(text: str) -> Iterator[str]:
    for part in re.split(r"(?<=\.) (?=[A-Z{])", text):
        # A placeholder that stands where a sentence would is one, made elsewhere.
        yield re.sub(r"^\{\}(\.? (?=[A-Z])|$)", "", part)


def opens_as_a_sentence(text: str) -> bool:
    return bool(re.match(r"[A-Z][\w'-]*(\.$|[,:]? ([A-Za-z{]|.* [a-z]|\S+\.$))|\{\} .*[a-z]{2}.*\.$", text))


@cache
def extracted() -> tuple[dict[str, str], set[str]]:
    """Each sentence with its file and line, and the places that were left out."""
    source = Source()
    found = [
        (path, node, source.spellings(node))
        for path, module in source.modules.items()
        for node in source.strings(module)
    ]
    said: dict[str, str] = {}
    left_out: set[str] = set()
    for path, node, texts in found:
        is_node_state = getattr(source.scopes(node)[0], "name", "") == "unavailable" and "runtimes" in path.parts
        for sentence in (sentence for text in texts for sentence in sentences_in(text)):
            whole = sentence.endswith(".") or node not in source.filled_in
            if not is_node_state and not (whole and opens_as_a_sentence(sentence) and re.search("[a-z]", sentence)):
                continue
            if places := source.places(path, node):
                left_out |= places
            else:
                said.setdefault(sentence, f"{path.relative_to(ROOT)}:{node.lineno}")
    return said, left_out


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
    states = {*auth.UserStatus, *quota.RequestStatus, *(status for status in Status if status.ended)}
    assert set(read("terms.json")) == {*states, *(kind.title() for kind in Kind)}


def test_the_catalog_has_what_pydantic_says_of_a_wrong_value_in_any_field() -> None:
    stock = {error["type"]: blank(error["message_template_python"]) + "." for error in list_all_errors()}
    known = {blank(template) for template in read("catalog/pydantic.json")}
    assert known <= set(stock.values())
    wrong = [None, True, -1, 0.5, 10**12, "", "?", "x" * 9000, "2026-13-45", [], [None], ["x"] * 9000, {}, {"x": None}]
    missing = {}
    for model, value in product(inputs(Input), wrong):
        for error in errors_of(model, dict.fromkeys(model.model_fields, value)):
            # The gateway validates from attributes, so it never meets `model_type`.
            if error["type"] not in {"value_error", "model_type", *problems._PLAINER}:
                missing[stock[error["type"]]] = f"{model.__name__}.{error['loc'][0]}"
    require_none({what: where for what, where in missing.items() if what not in known}, "Add these to pydantic.json.")


def inputs(base: type[Input]) -> list[type[Input]]:
    return [model for child in base.__subclasses__() for model in (child, *inputs(child))]


def errors_of(model: type[Input], body: dict[str, Any]) -> list[Any]:
    try:
        model.model_validate(body)
    except ValidationError as error:
        return error.errors()
    return []


def composed() -> Iterator[str]:
    """What the real rules say, with names and notes chosen to be mistaken for the server's own words."""
    pool = Pool(product="A100", count=4, name="A100-80GB", model="A100", memory_gb=80)
    node = Node(name="gpu-1.lab", millicpus=8000, memory_bytes=64 * GIB, gpus=[pool])
    today = date(2030, 1, 1)
    grant = quota.Grant(id="grant", gpus=2, start=date(2030, 2, 1), end=date(2030, 3, 1))

    def needing(gpus: int, cpus: float = 1, memory: int = GIB, model: str | None = None) -> Demand:
        return Demand(gpus=gpus, cpus=cpus, memory=memory, gpu_model=model)

    def lab(claims: list[policy.Claim], most: int, only: Node = node) -> policy.Snapshot:
        return policy.Snapshot([only], claims, lambda _: Allowance(most, [grant], today))

    def held(name: str, demand: Demand, kind: Kind = Kind.INSTANCE) -> policy.Claim:
        return policy.Claim("a", kind, name, "me", demand, None, quota.Placement(node=node.name, gpu_product="A100"))

    for names in (["dev"], ['x"). Run it again. `<b>$&'], ["실험 {held}", "Job"], ["a", "b", "c", "d"]):
        claims = [held(name, needing(1), kind) for name, kind in zip(names, cycle([Kind.INSTANCE, Kind.JOB]))]
        yield str(policy.why_no_instance(lab(claims, len(names)), "me", 1))
    yield str(policy.why_no_instance(lab([], 1), "me", 2))

    busy = [held("busy", needing(3, cpus=7, memory=60 * GIB))]
    for demand, most, only, tied_to in [
        (needing(1), 3, node, None),
        (needing(2), 1, node, None),
        (needing(3), 1, node, None),
        (needing(2, model="A100"), 99, node, node.name),
        (needing(1, cpus=1.5), 99, node, None),
        (needing(0, memory=8 * GIB), 99, node, None),
        (needing(8), 99, node, None),
        (needing(1, model="RTX 4090"), 99, node, None),
        (needing(1, memory=128 * GIB), 99, node, None),
        (needing(1), 99, node.model_copy(update={"unavailable": "not ready"}), None),
        (needing(1), 99, node, "gone"),
    ]:
        waiting = policy.Claim("b", Kind.JOB, "train", "me", demand, tied_to)
        yield from (str(reason) for _, reason in policy.decide(lab([*busy, waiting], most, only)))

    for kind, ended in [
        *((Kind.JOB, Ended(Cause.EXITED, code)) for code in (0, 1, 127, 137)),
        (Kind.JOB, Ended(Cause.OUT_OF_MEMORY)),
        (Kind.JOB, Ended(Cause.NO_SUCH_IMAGE, detail='pull "a. Ready. b": not found')),
        (Kind.JOB, Ended(Cause.EVICTED, detail="Kubernetes took it off the node n1: Low on disk. Usage was 9Gi")),
        (Kind.INSTANCE, Ended(Cause.NODE_LOST, detail="The machine restarted.")),
    ]:
        yield rules.outcome(kind, ended, needing(1), "python:3.12", node.name)[1]

    note = "Run it again. <img src=x>: `ocean types`.\n점검 중"
    admin = Caller.model_construct(id="admin", name="Dr. 김")
    for reason in ("", note):
        yield submission.stop_reason("Stopped", admin, WorkloadRow(owner_id="me"), workloads.Stop(reason=reason))
    yield str(users.notice(UserRow(status=auth.UserStatus.REJECTED, note=note)))

    for model, body in [
        (volumes.NewVolume, {"name": "x" * 64, "size": "10"}),
        (quota.NewQuotaRequest, {"gpus": 0, "start": "soon", "reason": ""}),
        (workloads.NewJob, {"name": "train", "type": "cpu", "volumes": [], "command": "true"}),
        (offer.NewImage, {"name": "a\x07", "reference": "Python"}),
    ]:
        yield " ".join(f"{each.field}: {each.detail}" for each in map(problems._explain, errors_of(model, body)))


def test_the_examples_that_the_web_app_is_tested_on_are_what_the_rules_really_say() -> None:
    assert [example["server"] for example in read("examples.json")] == list(composed())
