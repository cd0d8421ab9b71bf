import click
from click.shell_completion import get_completion_class

from ariane.cli.command import Command
from ariane.cli.commands import COMPLETION_VARIABLE


@click.command("completion", cls=Command)
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def command(shell: str) -> None:
    """Print the script that makes a shell complete ariane's command lines.

    In ~/.bashrc, write: eval "$(ariane completion bash)". Do likewise in ~/.zshrc, after compinit.
    For fish, save the script in ~/.config/fish/completions.

    $ ariane completion bash
    $ ariane completion fish > ariane.fish
    """
    completion = get_completion_class(shell)
    assert completion
    root = click.get_current_context().find_root().command
    print(completion(root, {}, "ariane", COMPLETION_VARIABLE).source(), end="")
