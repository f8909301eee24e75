"""`ocean instance`."""

import shlex
from typing import TYPE_CHECKING, Annotated

import typer

from ocean.cli import defaults, options, prompts, ssh, terminal, wording
from ocean.cli.options import Everyone, Json, PasswordStdin, Reason, Search, Target, WithStatus, Yes, connect, group
from ocean.cli.terminal import fail, report, tell

if TYPE_CHECKING:
    from ocean import Ocean
    from ocean.models import Instance

Detach = Annotated[bool, typer.Option("--detach", "-d", help="Do not wait until it is running.")]

_KEPT = (
    "Kept: its name, port, host key, password, Volumes, and the home folder if it is in a Volume that you can write to "
    "(history, editor server, pip installs, caches). "
    "Lost: running processes (tmux too), /scratch, /tmp, and all else outside Volumes, such as apt installs."
)

app = group()


@app.command()
def create(
    name: Annotated[str, typer.Argument(metavar="NAME")],
    type: options.Type = None,
    gpus: options.Gpus = None,
    gpu_model: options.GpuModel = None,
    volumes: options.Volumes = None,
    image: options.Image = None,
    env: options.Env = None,
    group: options.CountsAgainst = None,
    detach: Detach = False,
    json: Json = False,
) -> None:
    """Start an Instance, wait until it is running, and print its ssh command."""
    ocean = connect()
    instance = ocean.instances.create(
        name,
        env=defaults.environment(env),
        type=defaults.instance_type(ocean, type, gpus, gpu_model),
        volumes=defaults.mounted(defaults.volumes(ocean, volumes)),
        image=image,
        gpu_model=gpu_model,
        group=group,
    )
    _announce(ocean, instance, detach, json)


@app.command("list")
def list_instances(
    status: WithStatus = None, search: Search = None, everyone: Everyone = False, json: Json = False
) -> None:
    """List your Instances."""
    instances = connect().instances.list(status=status, search=search, all=everyone)
    empty = "No such Instances." if search else "No Instances. Start one: `ocean instance create NAME`."
    terminal.listing(instances, json, lambda instance: wording.workload_row(instance, everyone), empty)


@app.command()
def show(name: Target, json: Json = False) -> None:
    """Show an Instance."""
    instance = connect().instances.find(name)
    more = {"Variables": ", ".join(instance.env or ()), "SSH": wording.ssh_command(instance.ssh)}
    terminal.show(instance, json, {**wording.workload_fields(instance), **more})


@app.command()
def stop(name: Target, reason: Reason = "", yes: Yes = False, json: Json = False) -> None:
    """Free its GPUs. Its Volumes, home folder and address stay; its processes and other files do not."""
    ocean = connect()
    instance = ocean.instances.find(name)
    if instance.status == "running":
        prompts.warn_first(yes, _KEPT, f'Stop "{instance.name}"?')
    instance = ocean.instances.stop(instance.id, reason)
    report(instance, json, f'The Instance "{instance.name}" is {wording.status(instance)}.')


@app.command()
def change(
    name: Target,
    type: Annotated[str | None, typer.Option("--type", "-t", metavar="TYPE", help="From `ocean types`.")] = None,
    gpus: options.Gpus = None,
    gpu_model: options.GpuModel = None,
    yes: Yes = False,
    detach: Detach = False,
    json: Json = False,
) -> None:
    """Give it another instance type. One that runs is restarted, and keeps what a stop keeps."""
    if (type, gpus, gpu_model) == (None, None, None):
        fail("Give --type or --gpus. With --gpus 0 it gives its GPUs back.", terminal.ExitCode.USAGE)
    ocean = connect()
    instance = ocean.instances.find(name)
    type = ocean.instance_types.find(defaults.instance_type(ocean, type, gpus, gpu_model)).name
    if instance.status == "running":
        prompts.warn_first(yes, _KEPT, f'Restart "{instance.name}" as {type}?')
    changed = ocean.instances.change(instance.id, type=type, gpu_model=gpu_model)
    if instance.status.ended:
        start = f"Start it: `ocean instance start {shlex.quote(changed.name)}`."
        ssh.refresh(ocean)
        report(changed, json, f'The Instance "{changed.name}" now has the type {changed.type}. {start}')
    else:
        _announce(ocean, changed, detach, json)


@app.command()
def start(name: Target, detach: Detach = False, json: Json = False) -> None:
    """Start a stopped or failed Instance again."""
    ocean = connect()
    _announce(ocean, ocean.instances.start(ocean.instances.find(name).id), detach, json)


@app.command()
def keep(name: Target, json: Json = False) -> None:
    """Keep an Instance from being stopped for its idle GPUs. Its idle time counts from now."""
    ocean = connect()
    instance = ocean.instances.find(name)
    ocean.instances.keep(instance.id)
    report(instance, json, f'Kept the Instance "{instance.name}". Its idle time counts from now.')


@app.command()
def delete(name: Target, json: Json = False) -> None:
    """Delete an Instance, and free its GPUs and port. Its Volumes stay."""
    from ocean.ssh_config import known_hosts

    ocean = connect()
    instance = ocean.instances.find(name)
    ocean.instances.delete(instance.id)
    known_hosts(instance.id).unlink(missing_ok=True)
    ssh.refresh(ocean)
    report(instance, json, f'Deleted the Instance "{instance.name}".')


@app.command()
def password(
    name: Target,
    random: Annotated[bool, typer.Option("--random", help="Change it to a new random one, and print that.")] = False,
    choose: Annotated[bool, typer.Option("--set", help="Change it to one that you type.")] = False,
    password_stdin: PasswordStdin = False,
    json: Json = False,
) -> None:
    """Print or change an Instance's SSH password."""
    if random and (choose or password_stdin):
        fail("Give --random or a password of your own, not both.", terminal.ExitCode.USAGE)
    ocean = connect()
    instance = ocean.instances.find(name)
    if choose or password_stdin:
        instance = ocean.instances.set_password(instance.id, prompts.new_password(password_stdin))
        report(instance.ssh, json, f'Changed the password of "{instance.name}".')
        return
    if random:
        instance = ocean.instances.set_password(instance.id)
    if not instance.ssh:
        fail(f'The Instance "{instance.name}" has not started yet. Its password shows once it has.')
    report(instance.ssh, json, instance.ssh.password or fail("Only its owner sees an Instance's password."))


def _announce(ocean: "Ocean", instance: "Instance", detach: bool, json: bool) -> None:
    if detach:
        ssh.refresh(ocean, starting=instance)
        report(instance, json, instance.id)
        return
    instance = ssh.running(ocean, instance)
    ssh.refresh(ocean)
    name, gpus = shlex.quote(instance.name), wording.gpus(instance)
    tell(f'The Instance "{instance.name}" is running{f" with {gpus}" if gpus else ""}.')
    if instance.warning:
        tell(f"Warning: {wording.warning(instance.warning)}")
    tell(f"Connect with `ocean ssh {name}` or the command below. `ocean instance password {name}` shows its password.")
    report(instance, json, wording.ssh_command(instance.ssh))
