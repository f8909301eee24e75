"""What commands share: their options, and the connection."""

from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from ocean import Ocean

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
Everyone = Annotated[bool, typer.Option("--all", help="Everyone's, for an admin.")]
WithStatus = Annotated[str | None, typer.Option("--status", "-s", metavar="STATUS", help="Only with this status.")]
Search = Annotated[str | None, typer.Option("--search", metavar="TEXT", help="Only those that have this text.")]
Limit = Annotated[int, typer.Option("--limit", "-L", metavar="N", help="At most this many; 0 for all.")]
PasswordStdin = Annotated[bool, typer.Option("--password-stdin", help="Read the password from standard input.")]
Note = Annotated[str, typer.Option("--note", metavar="TEXT", help="Shown to the user.")]
Reason = Annotated[str, typer.Option("--reason", metavar="TEXT", help="Shown to the owner.")]
Target = Annotated[str, typer.Argument(metavar="NAME", help="A name or an id.")]

Type = Annotated[
    str | None,
    typer.Option("--type", "-t", metavar="TYPE", help="From `ocean types`. By default the smallest without GPUs."),
]
Gpus = Annotated[int | None, typer.Option("--gpus", metavar="N", help="Take the smallest instance type with N GPUs.")]
Volumes = Annotated[
    list[str] | None,
    typer.Option(
        "--volume",
        "-v",
        metavar="VOLUME",
        help="Repeatable; the first is the working directory. By default your only Volume.",
    ),
]
Image = Annotated[str | None, typer.Option("--image", metavar="IMAGE", help="From `ocean images`, or a public image.")]
Env = Annotated[
    list[str] | None,
    typer.Option("--env", "-e", metavar="K=V", help="Repeatable. K alone takes its value from your environment."),
]


def group(help: str) -> typer.Typer:
    # Rich's help and tracebacks would double the time to start.
    return typer.Typer(
        help=help,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )


def connect(url: str | None = None, token: str | None = None) -> "Ocean":
    from ocean import Ocean

    return Ocean(url, token)
