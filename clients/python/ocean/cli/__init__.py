"""The `ocean` command. Only Typer loads before a command runs, which keeps `ocean --help` quick."""

import sys

from ocean.cli import accounts, admin, credentials, instances, jobs, offer, quota, run, ssh, status, volumes
from ocean.cli.options import group
from ocean.cli.terminal import ExitCode, tell
from ocean.errors import OceanError, Unreachable

app = group("Volumes, Instances and Jobs on your lab's GPUs. Start with `ocean signup` or `ocean login`.")

app.command()(status.status)
app.command(context_settings={"allow_interspersed_args": False})(run.run)
app.command()(jobs.logs)
app.command()(ssh.ssh)
app.command()(offer.types)
app.command()(offer.images)
for command in (accounts.signup, accounts.login, accounts.logout, accounts.whoami, accounts.setup):
    app.command()(command)
app.add_typer(volumes.app, name="volume")
app.add_typer(instances.app, name="instance")
app.add_typer(jobs.app, name="job")
app.add_typer(jobs.sweeps, name="sweep")
app.add_typer(quota.app, name="quota")
app.add_typer(credentials.keys, name="key")
app.add_typer(credentials.tokens, name="token")
app.add_typer(accounts.passwords, name="password")
app.add_typer(admin.app, name="admin")


def main() -> None:
    try:
        app(prog_name="ocean")
    except OceanError as error:
        tell(f"ocean: {error.detail}")
        sys.exit(_exit_code(error))
    except OSError as error:
        tell(f"ocean: {error.filename}: {error.strerror}." if error.filename else f"ocean: {error}.")
        sys.exit(ExitCode.FAILED)


def _exit_code(error: OceanError) -> ExitCode:
    if isinstance(error, Unreachable):
        return ExitCode.UNREACHABLE
    return ExitCode.NOT_SIGNED_IN if error.status == 401 else ExitCode.FAILED
