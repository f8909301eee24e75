"""What commands share: their options, and the connection."""

import gc
import sys
from typing import TYPE_CHECKING, Annotated

import typer
from typer.core import TyperGroup

if TYPE_CHECKING:
    from ocean import Ocean

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Detach = Annotated[bool, typer.Option("--detach", "-d", help="Print its id, and do not wait.")]
DetachedJson = Annotated[bool, typer.Option("--json", help="With --detach, print JSON.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
Everyone = Annotated[bool, typer.Option("--all", help="Everyone's, for an admin.")]
WithStatus = Annotated[str | None, typer.Option("--status", "-s", metavar="STATUS", help="Only with this status.")]
Search = Annotated[str | None, typer.Option("--search", metavar="TEXT", help="Only those that have this text.")]
Limit = Annotated[int, typer.Option("--limit", "-L", metavar="N", help="At most this many; 0 for all.")]
PasswordStdin = Annotated[bool, typer.Option("--password-stdin", help="Read the password from standard input.")]
Note = Annotated[str, typer.Option("--note", metavar="TEXT", help="Shown to the user.")]
Reason = Annotated[str, typer.Option("--reason", metavar="TEXT", help="Shown to the owner.")]
Target = Annotated[str, typer.Argument(metavar="NAME", help="A name or an id.")]
Newest = Annotated[str, typer.Argument(metavar="NAME", help="An id, or a name for the newest of that name.")]
JobOrInstance = Annotated[
    str, typer.Argument(metavar="JOB_OR_INSTANCE", help="An id, or a name for the newest of that name.")
]
Rank = Annotated[int, typer.Option(metavar="N", show_default=False, help="Of a multi-node Job. By default 0.")]
End = Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="The last day, included.")]
OfCluster = Annotated[str | None, typer.Option("--cluster", metavar="NAME", help="Only this one. Ocean's is `ocean`.")]
OCCASIONS = "Any of approval, end, preemption, expiry and lab; or `all` or `none`."

Type = Annotated[
    str | None,
    typer.Option("--type", "-t", metavar="TYPE", help="From `ocean types`. By default the smallest without GPUs."),
]
Gpus = Annotated[int | None, typer.Option("--gpus", metavar="N", help="Take the smallest instance type with N GPUs.")]
GpuModel = Annotated[
    str | None,
    typer.Option(metavar="MODELS", help='Such as "A100 or H100", "40 GB or more" or "3g.40gb". Alone, it means 1 GPU.'),
]
CountsAgainst = Annotated[
    str | None,
    typer.Option("--group", metavar="GROUP", help="The group that it counts against. By default your oldest."),
]
Volumes = Annotated[
    list[str] | None,
    typer.Option(
        "--volume",
        "-v",
        metavar="VOLUME",
        help="As in `ocean volume list`. Repeatable; the first is where it works. By default your only Volume.",
    ),
]
Image = Annotated[str | None, typer.Option("--image", metavar="IMAGE", help="From `ocean images`, or a public image.")]
Env = Annotated[
    list[str] | None,
    typer.Option("--env", "-e", metavar="K=V", help="Repeatable. K alone takes its value from your environment."),
]


def group(help: str | None = None, cls: type[TyperGroup] | None = None) -> typer.Typer:
    # Rich's help and tracebacks would double the time to start.
    return typer.Typer(
        cls=cls,
        help=help,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )


def connect(url: str | None = None, token: str | None = None, patience: float = 60) -> "Ocean":
    # A third of a command's start would go to httpx's own command line, and to collecting while modules load.
    sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
    gc.disable()
    from ocean import Ocean

    try:
        return Ocean(url, token, patience=patience)
    finally:
        gc.freeze()
        gc.enable()
