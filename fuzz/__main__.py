import math
import random
import sys
from pathlib import Path

import click

from fuzz import campaign
from fuzz.targets import FOLDERS, Target

FAILURES = Path("build/fuzz")


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(FOLDERS)))
@click.option("--seed", type=int, help="By default, a new one.")
@click.option("--rounds", default=1.0, help="A round is a fixed number of cases of each target.")
@click.option("--replay", type=click.File("rb"), help="Check this input of one target.")
def main(names, seed, rounds, replay):
    """Fuzz the named targets, or all. The same seed gives the same cases."""
    if replay:
        if len(names) != 1:
            raise click.UsageError("name the one target that this input is for")
        failure = campaign.failure_of(Target.named(*names), replay.read())
        print(f"{failure.report}\nFAILED: {failure.kind}" if failure else "It passes.")
        sys.exit(bool(failure))
    seed = random.randrange(10**6) if seed is None else seed
    print(f"seed {seed}")
    passed = [
        campaign.run(target, seed, math.ceil(rounds * target.module.CASES), FAILURES)
        for target in map(Target.named, names or FOLDERS)
    ]
    sys.exit(not all(passed))


main()
