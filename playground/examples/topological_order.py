from ariane import Trace, graphs

before = {1: [2, 3], 2: [4], 3: [4, 5]}
trace = Trace()
graphs.topological_orders(before, trace=trace)
