"""`ocean gpus report` and `audit`."""

import sys
from enum import StrEnum
from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from ocean.cli import drawing, terminal, values, wording
from ocean.cli.options import End, Json, Limit, OfCluster, connect
from ocean.cli.terminal import ExitCode, fail, paragraph, say, tell
from ocean.cli.wording import Fields

if TYPE_CHECKING:
    from ocean.models import Conflict, GpuReportTable, ReportLine, Sighting
    from ocean.resources.gpus import Covered

_DIMENSIONS = ("model", "user", "cluster")
_BAR = 20


class Kind(StrEnum):
    JOB = "job"
    SEVERAL_CARDS = "several_cards"
    LABEL = "label"


_KINDS = {
    "job": "Jobs that contradict their node",
    "several_cards": "Nodes with several cards",
    "label": "Labels that the driver contradicts",
}


def report(
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="WHAT", help="Any of model, user and cluster: --by model,user. By default model."),
    ] = None,
    start: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="The first day. By default all time.")] = None,
    end: End = None,
    cluster: OfCluster = None,
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV that is safe in a spreadsheet.")] = False,
    json: Json = False,
) -> None:
    """Show GPU-hours and weighted hours, of Ocean and the imported clusters together."""
    if csv and json:
        fail("Give --csv or --json, not both.", ExitCode.USAGE)
    grouping = list(dict.fromkeys(part.strip() for each in by or ["model"] for part in each.split(",")))
    if not set(grouping) <= set(_DIMENSIONS):
        fail("Give --by as any of model, user and cluster, with commas between.", ExitCode.USAGE)
    covered: Covered = {"start": values.day(start, "--start"), "end": values.day(end, "--end"), "cluster": cluster}
    gpus = connect().gpus
    if csv:
        terminal.document(gpus.report_csv(by=grouping, **covered))
    elif json:
        terminal.print_json(gpus.report(by=grouping, **covered))
    else:
        _print_report(gpus.report(by=grouping, **covered), grouping)


def _print_report(table: "GpuReportTable", grouping: list[str]) -> None:
    if not table.items:
        tell("No GPU was used in this period. Add another cluster's jobs with `ocean gpus import`.")
        return
    terminal.table([_line_row(line, grouping, table.items[0].gpu_hours) for line in table.items])
    tell(f"In all: {table.gpu_hours:,.2f} GPU-hours, {table.weighted_hours:,.2f} weighted.")
    if table.unweighted_hours:
        tell(f"{table.unweighted_hours:,.2f} of them have no weight. See why: `ocean gpus unknown`.")
    if table.left_out:
        tell(f"{table.left_out:,} smaller lines are left out, but count in the total.")


def _line_row(line: "ReportLine", grouping: list[str], most: float) -> Fields:
    row = {
        **{name: getattr(line, name) for name in grouping},
        "gpu-hours": f"{line.gpu_hours:.2f}",
        "weighted": f"{line.weighted_hours:.2f}" if line.weighted_hours else "",
        "no weight": f"{line.unweighted_hours:.2f}" if line.unweighted_hours else "",
        "note": "simulated" if line.simulated else "",
    }
    return {**row, "": drawing.bar(line.gpu_hours, most, _BAR, " ").rstrip()} if sys.stdout.isatty() else row


def audit(
    cluster: OfCluster = None,
    kind: Annotated[Kind | None, typer.Option(help="Only this kind.")] = None,
    limit: Limit = 30,
    json: Json = False,
) -> None:
    """List the jobs and nodes whose GPU names contradict each other, with the evidence."""
    if limit < 0:
        fail("Give --limit as 0 or more.", ExitCode.USAGE)
    gpus = connect().gpus
    conflicts = gpus.audit(cluster=cluster, kind=kind)
    shown = list(islice(conflicts, limit or None))
    if json or not shown or not sys.stdout.isatty():
        terminal.listing(shown, json, _conflict_row, "No contradictions.")
    else:
        for conflict in shown:
            _print_conflict(conflict)
    counts = gpus.audit_counts(cluster=cluster)
    if shown and not json:
        tell(" ".join(f"{_KINDS[each]}: {count:,}." for each, count in counts.items() if count))
    if "label" not in counts:
        tell("Ocean's own labels were not checked, as its monitor is not answering.")
    if next(conflicts, None):
        tell(f"These are the first {limit}. See all with --limit 0.")


def _conflict_row(conflict: "Conflict") -> Fields:
    return {
        "cluster": conflict.cluster,
        "node": conflict.node,
        "job": conflict.job,
        "at": wording.when(conflict.at),
        "kind": conflict.kind,
        "judgement": conflict.judgement,
        "detail": conflict.detail,
        "evidence": "; ".join(map(_sighting, conflict.evidence)),
    }


def _print_conflict(conflict: "Conflict") -> None:
    job = f", job {conflict.job}" if conflict.job else ""
    judgement = conflict.judgement.replace("_", " ")
    say(f"{conflict.cluster}, node {conflict.node}{job}, {wording.when(conflict.at)}: {judgement}")
    paragraph(conflict.detail, "  ")
    for each in conflict.evidence:
        paragraph(_sighting(each), "    ")
    say()


def _sighting(seen: "Sighting") -> str:
    meaning = f" ({seen.name})" if seen.name and seen.name != seen.raw else ""
    span = " to ".join(dict.fromkeys(map(wording.when, (seen.first, seen.last))))
    times = f", {seen.times:,} times" if seen.times > 1 else ""
    return f"{seen.source}: {seen.raw or 'untyped'}{meaning}, {span}{times}"
