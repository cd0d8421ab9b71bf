import ariane as ar

hours = {"A": (3, 6), "B": (5, 2), "C": (1, 2)}
m = ar.Model()
lathe, press = [], []
for job, (first, second) in hours.items():
    lathe.append(m.interval(start=range(20), size=first, name=job))
    press.append(m.interval(start=range(20), size=second, name=job))
    m.add(lathe[-1].end <= press[-1].start)
m.add(ar.no_overlap(lathe), ar.no_overlap(press))
m.minimize(ar.maximum(task.end for task in press))

trace = ar.Trace()
best = m.solve(method="propagate", trace=trace)
print("end:", best.cost)
ar.view.gantt(best.solution, {"lathe": lathe, "press": press})
