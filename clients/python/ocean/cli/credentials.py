"""SSH keys and API tokens."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ocean.cli.options import Json, Target, connect, group
from ocean.cli.terminal import ExitCode, fail, listing, print_json, report, say, tell
from ocean.cli.wording import Fields, when

if TYPE_CHECKING:
    from ocean.models import SshKey, Token

keys = group()
tokens = group()


@keys.command()
def add(
    file: Annotated[str | None, typer.Argument(metavar="FILE", help="A public key, or - for standard input.")] = None,
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="By default the key's comment.")] = None,
    json: Json = False,
) -> None:
    """Add a public key: by default, each ~/.ssh/id_*.pub."""
    found = sorted(str(path) for path in Path.home().glob(".ssh/id_*.pub") if not path.name.endswith("-cert.pub"))
    if not file and not found:
        fail("There is no ~/.ssh/id_*.pub. Make a key with `ssh-keygen`, or name a file.")
    public_keys = [_read_public_key(each) for each in ([file] if file else found)]
    ocean = connect()
    added = [ocean.ssh_keys.add(public_key, name) for public_key in public_keys]
    if json:
        print_json(added)
        return
    for key in added:
        say(f'Added the key "{key.name}" ({key.fingerprint}).')


@keys.command("list")
def list_keys(json: Json = False) -> None:
    """List your keys."""
    listing(connect().ssh_keys.list(), json, _key_row, "You have no SSH keys. Add one: `ocean key add`.")


@keys.command()
def remove(name: Target, json: Json = False) -> None:
    """Remove a key."""
    ocean = connect()
    key = ocean.ssh_keys.find(name)
    ocean.ssh_keys.remove(key.id)
    report(key, json, f'Removed the key "{key.name}".')


@tokens.command()
def create(
    name: Annotated[str, typer.Argument(metavar="NAME", help="What it is for.")],
    days: Annotated[int | None, typer.Option(metavar="N", help="How long it lasts. By default until revoked.")] = None,
    json: Json = False,
) -> None:
    """Make a token for OCEAN_TOKEN, and print it this once."""
    issued = connect().tokens.create(name, days)
    report(issued, json, issued.token)
    tell("Keep it now: Ocean cannot show it again.")


@tokens.command("list")
def list_tokens(json: Json = False) -> None:
    """List your tokens and sessions."""
    listing(connect().tokens.list(), json, _token_row, "You have no tokens.")


@tokens.command()
def revoke(name: Target, json: Json = False) -> None:
    """End a token or session at once."""
    ocean = connect()
    token = ocean.tokens.find(name)
    ocean.tokens.revoke(token.id)
    report(token, json, f'Revoked "{token.name}".')


def _read_public_key(file: str) -> str:
    key = (sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()).decode(errors="replace")
    # Ocean would refuse it too, but by then it would have left this machine.
    if "PRIVATE KEY" in key or key.startswith("PuTTY-User-Key"):
        fail("That is a private key, and was not sent. Give the file that ends in .pub.", ExitCode.USAGE)
    return key.strip()


def _key_row(key: "SshKey") -> Fields:
    return {"id": key.id, "name": key.name, "fingerprint": key.fingerprint, "added": when(key.created_at)}


def _token_row(token: "Token") -> Fields:
    expires = when(token.expires_at) or "never"
    return {"id": token.id, "name": token.name, "kind": token.kind, "made": when(token.created_at), "expires": expires}
