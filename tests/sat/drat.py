"""A forward DRAT checker. It shares no code, and no reader, with the solver."""

from collections import defaultdict


class InvalidProof(Exception):
    pass


class Checker:
    """Watches two literals of each clause, and keeps nothing assigned between two checks."""

    def __init__(self, clauses):
        self.copies = defaultdict(list)
        self.watchers = defaultdict(list)
        self.holding = defaultdict(list)
        self.short = []
        for clause in clauses:
            self.add(clause)

    def add(self, literals):
        clause = list(dict.fromkeys(literals))
        self.copies[frozenset(clause)].append(clause)
        for literal in clause:
            self.holding[literal].append(clause)
        if len(clause) < 2:
            self.short.append(tuple(clause))
        else:
            self.watchers[clause[0]].append(clause)
            self.watchers[clause[1]].append(clause)

    def delete(self, literals):
        copies = self.copies[frozenset(literals)]
        if not copies:
            raise InvalidProof(f"deletes {literals}, which is not there")
        copies.pop().clear()

    def propagates_to_conflict(self, literals):
        if () in self.short:
            return True
        queue = list(dict.fromkeys([*literals, *(unit for (unit,) in self.short)]))
        true = set(queue)
        if any(-literal in true for literal in queue):
            return True
        for literal in queue:
            watching, self.watchers[-literal] = self.watchers[-literal], []
            for position, clause in enumerate(watching):
                if not clause:
                    continue
                if clause[0] == -literal:
                    clause[0], clause[1] = clause[1], clause[0]
                if clause[0] not in true:
                    for i in range(2, len(clause)):
                        if -clause[i] not in true:
                            clause[1], clause[i] = clause[i], clause[1]
                            break
                    else:
                        if -clause[0] in true:
                            self.watchers[-literal] += watching[position:]
                            return True
                        true.add(clause[0])
                        queue.append(clause[0])
                self.watchers[clause[1]].append(clause)
        return False

    def follows(self, lemma):
        """By unit propagation, or as a resolution asymmetric tautology on its first literal."""
        denial = [-literal for literal in lemma]
        if self.propagates_to_conflict(denial):
            return True
        return bool(lemma) and all(
            self.propagates_to_conflict(denial + [-x for x in clause if x != -lemma[0]])
            for clause in [list(clause) for clause in self.holding[-lemma[0]]]
            if clause
        )


def check_refutation(clauses, proof):
    """Raise `InvalidProof` unless the text derives the empty clause from the clauses."""
    checker = Checker(clauses)
    for number, line in enumerate(proof.splitlines(), 1):
        *literals, end = map(int, line.removeprefix("d ").split())
        if end != 0 or 0 in literals:
            raise InvalidProof(f"line {number} is not one clause")
        if line.startswith("d "):
            checker.delete(literals)
        elif not checker.follows(literals):
            raise InvalidProof(f"line {number} does not follow: {line}")
        elif not literals:
            return
        else:
            checker.add(literals)
    raise InvalidProof("the empty clause is never derived")
