"""`ocean doctor`."""

import typer

from ocean.cli.options import Json, connect
from ocean.cli.terminal import ExitCode, listing
from ocean.errors import OceanError

_CODES = {"address": ExitCode.UNREACHABLE, "sign-in": ExitCode.NOT_SIGNED_IN}


def doctor(json: Json = False) -> None:
    """Check your set-up, and an admin's lab, and say what to fix."""
    try:
        checks = connect(patience=0).check()
        code = next((_CODES.get(each.name, ExitCode.FAILED) for each in checks if each.verdict == "failed"), 0)
    except OceanError as error:
        from ocean.checks.verdicts import failed

        checks, code = [failed("settings", error.detail, "Check OCEAN_URL and OCEAN_TOKEN too.")], ExitCode.FAILED
    listing(
        checks,
        json,
        lambda each: {"status": each.verdict, "check": each.name, "detail": f"{each.detail} {each.fix}".strip()},
        "",
    )
    raise typer.Exit(int(code))
