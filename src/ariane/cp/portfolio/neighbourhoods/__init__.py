"""The ways to choose what a round of large-neighbourhood search keeps of a solution.

Each family looks at a model's structure, and yields those of its neighbourhoods that suit it.
"""

from ariane.cp.portfolio.neighbourhoods import decisions, schedules, tours

FAMILIES = [decisions.neighbourhoods, tours.neighbourhoods, schedules.neighbourhoods]
