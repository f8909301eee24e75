"""The `ocean` command. Only Typer loads before a command runs, which keeps `ocean --help` quick."""

import sys

from ocean.cli import (
    accounts,
    completion,
    doctor,
    doors,
    files,
    groups,
    logs,
    offer,
    profile,
    queue,
    report,
    rerun,
    run,
    ssh,
    status,
    top,
    usage,
)
from ocean.cli.nouns import Nouns
from ocean.cli.options import group
from ocean.cli.terminal import ExitCode, tell
from ocean.errors import OceanError, Unreachable

app = group("Volumes, Instances and Jobs on your lab's GPUs. Start with `ocean signup` or `ocean login`.", Nouns)

app.command()(status.status)
app.command(context_settings={"allow_interspersed_args": False})(run.run)
app.command()(rerun.rerun)
app.command()(logs.logs)
app.command()(top.top)
app.command()(report.report)
app.command()(profile.profile)
app.command()(queue.queue)
app.command()(ssh.ssh)
app.command()(ssh.ssh_config)
app.command("open")(doors.open_app)
app.command()(doors.tunnel)
app.command()(files.cp)
app.command()(files.ls)
app.command()(files.rm)
app.command()(offer.types)
app.command()(offer.images)
app.command()(offer.datasets)
app.command()(usage.usage)
app.command()(groups.groups)
app.command()(doctor.doctor)
app.command()(completion.completion)
app.command("__complete", hidden=True)(completion.complete)
for command in (accounts.signup, accounts.login, accounts.logout, accounts.whoami, accounts.setup):
    app.command()(command)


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
    if error.code in ("ambiguous", "invalid_job_file"):
        return ExitCode.USAGE
    return ExitCode.NOT_SIGNED_IN if error.status == 401 else ExitCode.FAILED
