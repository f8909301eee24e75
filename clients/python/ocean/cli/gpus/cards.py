"""`ocean gpus card`."""

from typing import TYPE_CHECKING, Annotated

import typer

from ocean.cli.options import Json, Search, connect, group
from ocean.cli.terminal import ExitCode, fail, listing, report
from ocean.cli.wording import Fields

if TYPE_CHECKING:
    from ocean.models import Card

Model = Annotated[str, typer.Argument(metavar="MODEL", help="Without its vendor or memory, such as L40S.")]

app = group("The catalog of cards.")


@app.command("list")
def list_cards(search: Search = None, json: Json = False) -> None:
    """List the cards, with the weight of each size."""
    wanted = (search or "").casefold()
    found = [
        card
        for card in connect().gpu_cards.list()
        if wanted in " ".join([card.vendor, card.model, card.architecture, *card.aliases]).casefold()
    ]
    listing(found, json, _row, "No such card. Add it: `ocean gpus card add MODEL --memory GB`.")


@app.command()
def add(
    model: Model,
    memory: Annotated[
        list[str], typer.Option(metavar="GB[=WEIGHT]", help="Repeatable: each size that it is made in, as 48=5.2.")
    ],
    vendor: Annotated[str, typer.Option(metavar="NAME", help="nvidia, amd, intel or other.")] = "nvidia",
    architecture: Annotated[str, typer.Option(metavar="NAME", help="Such as Hopper.")] = "",
    form_factor: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Repeatable, as PCIe.")] = None,
    mig: Annotated[
        list[str] | None, typer.Option(metavar="PROFILE", help="Repeatable, as 1g.12gb. For a card of one size.")
    ] = None,
    alias: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Repeatable: another spelling.")] = None,
    source: Annotated[str, typer.Option(metavar="TEXT", help="Where the figures are from.")] = "",
    json: Json = False,
) -> None:
    """Add a card. With the model of a built-in card, it takes that card's place."""
    if mig and len(memory) > 1:
        fail("MIG profiles differ by size. Give one --memory with --mig, or use the SDK.", ExitCode.USAGE)
    card = connect().gpu_cards.add(
        model,
        [{**_variant(each), "mig_profiles": mig or []} for each in memory],
        vendor=vendor.lower(),
        architecture=architecture,
        form_factors=form_factor or [],
        aliases=alias or [],
        source=source,
    )
    report(card, json, f"Added {', '.join(f'{each.name} (weight {each.weight:g})' for each in card.variants)}.")


@app.command()
def remove(model: Model, json: Json = False) -> None:
    """Remove a card that an admin added."""
    cards = connect().gpu_cards
    card = cards.find(model)
    cards.remove(card.id)
    report(card, json, f'Removed the card "{card.model}".')


def _variant(text: str) -> dict[str, object]:
    size, _, weight = text.partition("=")
    try:
        return {"memory_gb": int(size.upper().removesuffix("GB")), "weight": float(weight) if weight else None}
    except ValueError:
        fail(f"Write --memory in whole GB, as 48, or with a weight, as 48=5.2, not as {text}.", ExitCode.USAGE)


def _row(card: "Card") -> Fields:
    return {
        "model": card.model,
        "vendor": card.vendor,
        "architecture": card.architecture,
        "from": "an admin" if card.added else "built in",
        "gb=weight": " ".join(f"{each.memory_gb}={each.weight:g}" for each in card.variants),
    }
