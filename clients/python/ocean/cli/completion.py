"""Shell completion. Typer's own has zsh evaluate the names, which others choose, and lets bash split them."""

import re
import shlex
from contextlib import suppress
from enum import StrEnum
from typing import Annotated, Any

import typer

from ocean.cli.nouns import Nouns
from ocean.cli.terminal import inert, write


class Shell(StrEnum):
    BASH = "bash"
    ZSH = "zsh"
    FISH = "fish"


_SCRIPTS = {
    Shell.BASH: r"""_ocean() {
    local word
    COMPREPLY=()
    while IFS= read -r word; do
        COMPREPLY+=("$word")
        case $word in *[:/]) compopt -o nospace 2>/dev/null ;; esac
    done < <("$1" __complete -- "${COMP_LINE:0:COMP_POINT}" "$2" 2>/dev/null </dev/null)
}
complete -o default -F _ocean ocean
""",
    Shell.ZSH: r"""#compdef ocean
_ocean() {
    local -a found
    found=(${(f)"$(ocean __complete -- "${words[1,CURRENT-1]} $QIPREFIX$PREFIX" 2>/dev/null </dev/null)"})
    (( $#found )) || { _files; return }
    compadd -S '' -- ${(M)found:#*[:/]}
    compadd -- ${found:#*[:/]}
    return 0
}
if [[ $funcstack[1] == _ocean ]]; then _ocean "$@"; else compdef _ocean ocean; fi
""",
    Shell.FISH: r"""function __ocean_complete
    set -l found (ocean __complete -- (commandline -cp | string collect) 2>/dev/null </dev/null)
    if set -q found[1]
        printf '%s\n' $found
    else
        __fish_complete_path (commandline -ct)
    end
end
complete -c ocean -f -a '(__ocean_complete)'
""",
}


def completion(shell: Annotated[Shell, typer.Argument(metavar="SHELL", help="bash, zsh or fish.")]) -> None:
    """Print the script that completes commands and names in your shell.

    \b
    In ~/.bashrc:                   eval "$(ocean completion bash)"
    In ~/.zshrc, after compinit:    eval "$(ocean completion zsh)"
    In ~/.config/fish/config.fish:  ocean completion fish | source
    """
    write(_SCRIPTS[shell].encode())


def complete(context: typer.Context, line: str, replaced: Annotated[str | None, typer.Argument()] = None) -> None:
    """`line` ends at the cursor. bash also gives the end of it that it replaces, and wants the answers quoted."""
    (*words, begun), quote = _split(line)
    found = [each for each in _candidates(context.find_root().command, words[1:], begun) if inert(each) == each]
    if replaced is not None:
        kept = len(begun) - len(_split(quote + replaced)[0][-1])
        found = [_for_bash(each[kept:], quote) for each in found]
    write("".join(f"{each}\n" for each in dict.fromkeys(found)).encode())


def _split(line: str) -> tuple[list[str], str]:
    """The words, of which the last may be empty, and the quote that it leaves open."""
    line = re.sub(r"""\\.|'[^']*'?|"(?:\\.|[^"\\])*"?""", _as_shlex_reads_it, line)
    for quote in ("", '"', "'"):
        with suppress(ValueError):
            *words, last = shlex.split(f"{line}_{quote}")
            return [*words, last[:-1]], quote
    return [""], ""


def _as_shlex_reads_it(part: re.Match[str]) -> str:
    """Within double quotes a shell drops the backslash before $ and `, and shlex does not."""
    return re.sub(r"(\\\\)|\\([$`])", r"\1\2", part[0]) if part[0].startswith('"') else part[0]


def _for_bash(text: str, quote: str) -> str:
    if quote == "'":
        return text.replace("'", "'\\''")
    if quote == '"':
        return re.sub(r'[\\"$`]', r"\\\g<0>", text).replace("!", '"\\!"')
    return re.sub(r"[^\w./:@+,=-]", r"\\\g<0>", text)


def _candidates(command: Any, words: list[str], begun: str) -> list[str]:
    from ocean.cli import live_names

    path: list[str] = []
    while words and hasattr(command, "commands"):
        if isinstance(command, Nouns):
            command.load(words[0])
        if words[0] not in command.commands:
            return []
        command, path, words = command.commands[words[0]], [*path, words[0]], words[1:]
    options = {name: each for each in command.params for name in (*each.opts, *each.secondary_opts) if name[0] == "-"}
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    wanted, taken = None, 0
    for word in words:
        if word == "--":
            return []
        if wanted:
            wanted = None
        elif word in options and not options[word].is_flag:
            wanted = options[word]
        elif not word.startswith("-"):
            taken += 1
    if taken and path == ["run"]:  # the rest is the Job's own command
        return []
    option, equals, value = begun.partition("=")
    if equals and not wanted and option in options:
        return [f"{option}={each}" for each in live_names.of(path, options[option], value)]
    if not wanted and begun.startswith("-"):
        names = [*(name for name, each in options.items() if not each.hidden and name.startswith("--")), "--help"]
    elif not wanted and hasattr(command, "commands"):
        names = [name for name, each in command.commands.items() if not each.hidden]
    elif wanted or (arguments and (taken < len(arguments) or arguments[-1].nargs < 0)):
        return live_names.of(path, wanted or arguments[min(taken, len(arguments) - 1)], begun)
    else:
        return []
    return [name for name in names if name.startswith(begun)]
