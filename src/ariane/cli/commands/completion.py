import click
from click.shell_completion import get_completion_class

from ariane.cli.commands import COMPLETION_VARIABLE
from ariane.cli.frame import Command


@click.command("completion", cls=Command)
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def command(shell: str) -> None:
    """Print the script that makes a shell complete ariane's command lines.

    Load it from ~/.bashrc or ~/.zshrc, by eval "$(ariane completion bash)", or save it where your
    shell looks for completions.

    \b
    Examples:
      ariane completion bash
      ariane completion fish > ariane.fish
    """
    completion = get_completion_class(shell)
    assert completion
    root = click.get_current_context().find_root().command
    print(completion(root, {}, "ariane", COMPLETION_VARIABLE).source(), end="")
