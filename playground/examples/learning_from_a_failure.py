import ariane as ar

m = ar.Model()
names = ["ann", "bob", "cat", "dan", "eve", "fay"]
guests = [m.int([1, 2, 3], name=name) for name in names]
ann, bob, cat, dan, eve, fay = guests
m.add(ann != 1, ann != bob, bob != cat, ann != eve, ann != fay)
m.add(dan != eve, dan != fay, eve != fay)
m.branch(guests)

trace = ar.Trace()
print(m.solve(method="learn", trace=trace).solution)
[node.facts["learnt"] for node in trace.nodes if "learnt" in node.facts]
