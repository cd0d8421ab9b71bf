from ariane import Trace, sat

clauses = [[1, -3], [2, 3, -1]]
trace = Trace()
sat.solutions(clauses, method="backtrack", trace=trace)
