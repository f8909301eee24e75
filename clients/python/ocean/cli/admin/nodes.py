"""`ocean admin node` and `ocean admin maintenance`."""

from datetime import timedelta
from typing import TYPE_CHECKING, Annotated

import typer

from ocean.cli import values, wording
from ocean.cli.options import Json, connect, group
from ocean.cli.terminal import ExitCode, fail, listing, report

if TYPE_CHECKING:
    from ocean.models import MaintenanceWindow, NodeUse

Node = Annotated[str, typer.Argument(metavar="NODE", help="From `ocean admin node list`.")]
Why = Annotated[str, typer.Option("--reason", metavar="TEXT", help="Shown to everyone.")]

nodes = group("Keep work from a node, and let it back.")
maintenance = group("Windows in which a node's Instances stop, and its Jobs go back to the queue.")


@nodes.command("list")
def list_nodes(json: Json = False) -> None:
    """List the nodes, and what is free on each."""
    listing(connect().cluster().nodes, json, _node_row, "This Ocean has no nodes.")


@nodes.command()
def drain(node: Node, reason: Why = "", json: Json = False) -> None:
    """Give a node no new work. What runs there goes on."""
    state = connect().nodes.drain(node, reason)
    report(state, json, f"The node {state.name} takes no new work until `ocean admin node resume {state.name}`.")


@nodes.command()
def resume(node: Node, json: Json = False) -> None:
    """Let a node that was drained or set aside take work again."""
    state = connect().nodes.resume(node)
    report(state, json, f"Resumed the node {state.name}.")


@maintenance.command()
def announce(
    node: Node,
    start: Annotated[str, typer.Option(metavar="WHEN", help='"YYYY-MM-DD HH:MM" in your time zone, or `now`.')],
    end: Annotated[str | None, typer.Option(metavar="WHEN", help="Written as --start is.")] = None,
    length: Annotated[str | None, typer.Option("--for", metavar="TIME", help="Such as 2h, in place of --end.")] = None,
    reason: Why = "",
    json: Json = False,
) -> None:
    """Announce a window. The node's Instances start again after it."""
    if (end is None) == (length is None):
        fail("Give either --end or --for.", ExitCode.USAGE)
    begins = values.moment(start, "--start")
    try:
        ends = (
            begins + timedelta(seconds=values.duration(length or "", "--for"))
            if end is None
            else values.moment(end, "--end")
        )
    except OverflowError:
        fail("Give --for as a length within the calendar.", ExitCode.USAGE)
    window = connect().maintenance.announce(node, start=begins, end=ends, reason=reason)
    report(window, json, f"Announced maintenance of {wording.window(window)} ({window.id}).")


@maintenance.command("list")
def list_windows(json: Json = False) -> None:
    """List the windows that have not ended."""
    listing(connect().maintenance.list(), json, _window_row, "No maintenance is announced.")


@maintenance.command()
def cancel(
    which: Annotated[str, typer.Argument(metavar="WINDOW", help="Its id, or its node's name.")], json: Json = False
) -> None:
    """Call a window off, or end it early."""
    windows = connect().maintenance
    found = [each for each in windows.list() if which in (each.id, each.node)]
    if not found:
        fail(f'There is no window "{which}". See `ocean admin maintenance list`.')
    if len(found) > 1:
        fail(
            f"{which} has several windows. Choose one by its id: {', '.join(each.id for each in found)}.",
            ExitCode.USAGE,
        )
    windows.cancel(found[0].id)
    report(found[0], json, f"Cancelled the maintenance of {wording.window(found[0])}.")


def _node_row(node: "NodeUse") -> wording.Fields:
    pools = (f"{pool.free} of {pool.total} {wording.gpu_model(pool.model, pool.simulated)}" for pool in node.gpus)
    return {
        "name": node.name,
        "status": node.unavailable or "active",
        "free cpus": f"{node.free_cpus:g} of {node.cpus:g}",
        "free gpus": ", ".join(pools),
        "note": node.note,
    }


def _window_row(window: "MaintenanceWindow") -> wording.Fields:
    period = {"start": wording.zoned(window.start), "end": wording.zoned(window.end)}
    return {"id": window.id, "node": window.node, **period, "reason": window.reason}
