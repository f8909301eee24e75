"""`ocean gpus rule` and `cluster`."""

from typing import TYPE_CHECKING, Annotated

import typer

from ocean.cli import prompts, values
from ocean.cli.options import End, Json, OfCluster, WithStatus, Yes, connect, group
from ocean.cli.terminal import listing, print_json, report, say
from ocean.cli.wording import Fields

if TYPE_CHECKING:
    from ocean.models import GpuCluster, SiteRule

Ids = Annotated[list[str], typer.Argument(metavar="ID...", help="From `ocean gpus rule list`.")]

rules = group("What a cluster's own words for GPUs mean, by node and date.")
clusters = group("The clusters that were imported.")


@rules.command("list")
def list_rules(cluster: OfCluster = None, status: WithStatus = None, json: Json = False) -> None:
    """List the rules, with those that Ocean proposes. A status is active, proposed or dismissed."""
    found = connect().site_rules.list(cluster=cluster, status=status)
    listing(found, json, _rule_row, "No rules. Add one: `ocean gpus rule add CARD --cluster NAME --type TYPE`.")


@rules.command()
def add(
    card: Annotated[str, typer.Argument(metavar="CARD", help="One card and size, such as V100-32GB.")],
    cluster: Annotated[str, typer.Option(metavar="NAME", help="Where it holds.")],
    type: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="As the scheduler spells it. Without it, CARD is the nodes' card."),
    ] = None,
    nodes: Annotated[
        str | None, typer.Option(metavar="HOSTLIST", help="Such as 'cdr[26-35,40]'. By default all.")
    ] = None,
    start: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="The first day.")] = None,
    end: End = None,
    note: Annotated[str, typer.Option(metavar="TEXT", help="How you know.")] = "",
    json: Json = False,
) -> None:
    """Say which card a type means. It applies to all that was imported, too."""
    first, last = values.day(start, "--start"), values.day(end, "--end")
    rule = connect().site_rules.add(cluster, card, type=type, nodes=nodes, start=first, end=last, note=note)
    report(rule, json, f"Added {rule.id}: {_meaning(rule)}")


@rules.command()
def accept(ids: Ids, json: Json = False) -> None:
    """Put proposed rules into effect."""
    accepted = map(connect().site_rules.accept, ids)
    if json:
        print_json(list(accepted))
        return
    for rule in accepted:
        say(f"Accepted {rule.id}: {_meaning(rule)}")


@rules.command()
def remove(ids: Ids, json: Json = False) -> None:
    """Remove rules. A proposed one is not proposed again."""
    site_rules = connect().site_rules
    for id in ids:
        site_rules.remove(id)
        if not json:
            say(f"Removed {id}.")
    if json:
        print_json([{"id": id} for id in ids])


@clusters.command("list")
def list_clusters(json: Json = False) -> None:
    """List them, with the days that their jobs cover."""
    listing(connect().gpu_clusters.list(), json, _cluster_row, "No clusters. Add one with `ocean gpus import`.")


@clusters.command()
def delete(name: Annotated[str, typer.Argument(metavar="NAME")], yes: Yes = False, json: Json = False) -> None:
    """Delete a cluster's rules and all that was imported for it."""
    prompts.confirm(yes, f'Delete the rules of "{name}" and all that was imported for it?')
    connect().gpu_clusters.delete(name)
    report({"name": name}, json, f'Deleted the cluster "{name}".')


def _days(rule: "SiteRule") -> str:
    return " ".join(f"{word} {day}" for word, day in (("from", rule.start), ("through", rule.end)) if day)


def _meaning(rule: "SiteRule") -> str:
    where = f"{rule.nodes} of {rule.cluster}" if rule.nodes else rule.cluster
    return f"on {where}, {rule.type or 'the card'} is {rule.card} {_days(rule)}".rstrip() + "."


def _rule_row(rule: "SiteRule") -> Fields:
    return {
        "id": rule.id,
        "status": rule.status,
        "cluster": rule.cluster,
        "type": rule.type or "(any)",
        "card": rule.card,
        "nodes": rule.nodes or "(all)",
        "days": _days(rule),
        "note": rule.note,
    }


def _cluster_row(cluster: "GpuCluster") -> Fields:
    days = {"first day": cluster.first_day, "last day": cluster.last_day}
    return {"name": cluster.id, "nodes": cluster.nodes, "jobs": cluster.jobs, **days}
