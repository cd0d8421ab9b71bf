from ariane import Trace
from ariane.puzzles.french import Derivation

trace = Trace()
best = Derivation("désinformation").solve(trace=trace)
" → ".join(best.solution)
