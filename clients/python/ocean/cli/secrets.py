"""`ocean secret` and `ocean registry`. A value is never an argument, which other users of a machine can read."""

import os
from typing import TYPE_CHECKING, Annotated

import typer

from ocean.cli import prompts
from ocean.cli.options import Json, PasswordStdin, Target, connect, group
from ocean.cli.terminal import ExitCode, fail, listing, report
from ocean.cli.wording import Fields, when

if TYPE_CHECKING:
    from ocean.models import RegistryLogin, Secret

Registry = Annotated[str, typer.Argument(metavar="REGISTRY", help="Such as ghcr.io or docker.io.")]

secrets = group()
registries = group()


# Extra arguments are let in, as the usual refusal would print them, and one is likely the value.
@secrets.command("set", context_settings={"allow_extra_args": True})
def set_secret(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NAME", help="The variable, such as HF_TOKEN.")],
    from_env: Annotated[bool, typer.Option("--from-env", help="Take it from this shell's variable NAME.")] = False,
    json: Json = False,
) -> None:
    """Set a secret. Its value is asked for, or read from standard input."""
    if context.args or "=" in name:
        fail("Give the name alone: an argument stays in your shell's history. The value is asked for.", ExitCode.USAGE)
    ocean = connect()
    from ocean_shared.contracts.secrets import MAX_SECRET_BYTES

    value = os.environ.get(name) if from_env else prompts.whole_secret(f"Value of {name}", MAX_SECRET_BYTES)
    if not value:
        empty = f"{name} is not set here. Export it" if from_env else "The value is empty. Type it, pipe it in"
        fail(f"{empty}, or {'leave out' if from_env else 'use'} --from-env.", ExitCode.USAGE)
    secret = ocean.secrets.set(name, value)
    report(secret, json, f"Set {secret.name}. Your Jobs and Instances get it from their next start on.")


@secrets.command("list")
def list_secrets(json: Json = False) -> None:
    """List the names of your secrets. Nothing shows their values."""
    listing(connect().secrets.list(), json, _secret_row, "You have no secrets. Set one: `ocean secret set NAME`.")


@secrets.command()
def delete(name: Target, json: Json = False) -> None:
    """Delete a secret. What runs keeps it until it ends."""
    own = connect().secrets
    secret = own.find(name)
    own.delete(secret.id)
    report(secret, json, f"Deleted {secret.name}.")


@registries.command()
def login(
    registry: Registry,
    username: Annotated[str | None, typer.Option("--username", "-u", metavar="NAME", help="Yours there.")] = None,
    password_stdin: PasswordStdin = False,
    json: Json = False,
) -> None:
    """Save a login, with a password or an access token."""
    own = connect().registry_logins
    saved = own.set(registry, prompts.text(username, "User name", "--username"), prompts.password(password_stdin))
    report(saved, json, f"Saved your login for {saved.registry}. It is first tried when an image is pulled.")


@registries.command("list")
def list_logins(json: Json = False) -> None:
    """List your logins."""
    listing(connect().registry_logins.list(), json, _login_row, "No logins. Save one: `ocean registry login REGISTRY`.")


@registries.command()
def logout(registry: Registry, json: Json = False) -> None:
    """Delete a login."""
    own = connect().registry_logins
    saved = own.find(registry)
    own.delete(saved.id)
    report(saved, json, f"Deleted your login for {saved.registry}.")


def _secret_row(secret: "Secret") -> Fields:
    return {"name": secret.name, "set": when(secret.updated_at)}


def _login_row(saved: "RegistryLogin") -> Fields:
    return {"registry": saved.registry, "user": saved.username, "set": when(saved.updated_at)}
