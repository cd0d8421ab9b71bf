import ariane as ar

n = 6
m = ar.Model()
row = m.ints(n, range(n), name="row")
m.add(ar.all_different(row))
m.add(ar.all_different(row[i] + i for i in range(n)))
m.add(ar.all_different(row[i] - i for i in range(n)))

trace = ar.Trace()
(solution[row] for solution in m.solutions(trace=trace))
