"""Multi-armed bandits that choose neighbourhoods, and how many variables each frees."""

from dataclasses import dataclass
from random import Random
from typing import Generic, TypeVar

T = TypeVar("T")

_SMOOTHING = 0.1  # the weight of the last round in an arm's averages
_LEAST_REWARD = 0.02
_WIDEST_ODDS = 1e4


@dataclass
class Arm(Generic[T]):
    choice: T
    odds: float = 1.0
    """Multiplies the odds of freeing a decision: the ratio of those freed to those kept."""
    reward: float = 1.0
    work: float = 0.0
    rounds: int = 0

    def learn(self, reward: float, work: int, growth: float) -> None:
        """Move the size in the direction of `growth`, by larger steps in the first rounds."""
        self.rounds += 1
        step = 1.03 + 0.7 / self.rounds**0.75
        self.odds = min(max(self.odds * step**growth, 1 / _WIDEST_ODDS), _WIDEST_ODDS)
        self.reward += (reward - self.reward) * max(_SMOOTHING, 1 / (self.rounds + 1))
        self.work += (work - self.work) * max(_SMOOTHING, 1 / self.rounds)


def draw(arms: list[Arm[T]], rng: Random) -> Arm[T]:
    """Pick an arm with probability proportional to its recent reward per unit of work."""
    usual = max(arms, key=lambda arm: arm.rounds).work or 1.0
    weights = [(arm.reward + _LEAST_REWARD) * (usual / (arm.work or usual)) for arm in arms]
    return rng.choices(arms, weights)[0]
