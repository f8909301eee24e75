"""The groups of commands. Each is loaded only when it is named, since building them all would slow every start."""

from importlib import import_module
from typing import Any

from typer.core import TyperGroup
from typer.main import get_group

_NOUNS = {
    "volume": ("volumes", "app", "Storage that outlives Jobs and Instances."),
    "instance": ("instances", "app", "Machines that you work in over SSH."),
    "job": ("jobs", "app", "The commands that you ran with `ocean run`."),
    "sweep": ("sweeps", "app", "The Jobs of one `ocean run --repeat` or `--grid`."),
    "quota": ("quota", "app", "See how many GPUs you may hold, and ask for more."),
    "gpus": ("gpus", "app", "One name for every GPU, and the use of other clusters."),
    "notifications": ("notifications", "app", "List what happened to your work and requests."),
    "key": ("credentials", "keys", "The SSH keys that open your Instances."),
    "secret": ("secrets", "secrets", "Variables such as HF_TOKEN that all your workloads get."),
    "registry": ("secrets", "registries", "Logins for pulling your private images."),
    "token": ("credentials", "tokens", "Tokens for scripts, and your sessions."),
    "password": ("accounts", "passwords", "Change your password, or set one with a reset code."),
    "admin": ("admin", "app", "Users, groups, quota requests, the queue's rules and nodes."),
}


class Nouns(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        for name, (_, _, help) in _NOUNS.items():
            self.add_command(TyperGroup(name=name, help=help))

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        self.load(args[0])
        return super().resolve_command(ctx, args)

    def load(self, name: str) -> None:
        if name in _NOUNS:
            module, attribute, help = _NOUNS[name]
            commands = get_group(getattr(import_module(f"ocean.cli.{module}"), attribute))
            commands.help = help
            self.add_command(commands, name)
