"""The machine's own built-ins, against SWI-Prolog."""

import random
from itertools import product

import pytest

from ariane.prolog import Prolog
from tests.prolog.beside_swipl import assert_same_answers


def goals(text):
    return [line.strip() for line in text.strip().splitlines()]


NUMBERS = ["0", "1", "(-1)", "7", "(-7)", "2.5", "(-0.5)", "0.0", "1.0e300"]
NUMBERS += [
    f"({n})"
    for n in (2**60 - 1, -(2**60), 2**60, 2**63 - 1, 1 - 2**63, -(2**63) - 1, 2**64, -(3**50))
]


def test_arithmetic_at_the_edges_of_machine_integers(tmp_path):
    infix = ["+", "-", "*", "/", "//", "mod", "rem", "div", "/\\", "\\/", "xor"]
    prefix = ["-", "+", "abs", "sign", "\\", "msb", "float", "sqrt"]
    prefix += ["truncate", "floor", "ceiling", "round", "integer"]
    expressions = [f"A {op} B" for op in infix] + [f"{f}(A, B)" for f in ("min", "max", "gcd")]
    expressions += [f"{f}(A)" for f in prefix] + [
        f"A {op} {n}" for op in ("<<", ">>", "^") for n in (0, 3, 61, 64)
    ]
    text = f"n(N) :- member(N, [{','.join(NUMBERS)}]).\n"
    for number, expression in enumerate(expressions):
        text += f"f({number}, A, B, X) :- X is {expression}.\n"
    for number, relation in enumerate(
        ["<", "=<", "=:=", "=\\=", ">=", ">", "@<", "=="], len(expressions)
    ):
        text += f"f({number}, A, B, _) :- A {relation} B.\n"
    binary = [i for i in range(number + 1) if i >= len(expressions) or "B" in expressions[i]]
    cases = [
        f"forall((n(A), {'n(B)' if i in binary else 'B = 0'}), show(f({i}, A, B, _)))"
        for i in range(number + 1)
    ]
    assert_same_answers(cases, tmp_path, text)


def test_evaluation(tmp_path):
    expressions = """2** -1, 2^ -1,
        0^0, 0.0**0, 2**0.0, 0** -1, (-1)** -3, 0/0, 0/0.0, 1/0.0, log(0),
        log(-1), atan2(0,0), integer(inf), [a], "a", [1,2], msb(0), random(0), 1<< -1, 1**2.5,
        (-8)**0.5, inf-inf, [], 10**400/3.0, foo+1, _+1, 2.5 mod 2, pi, e,
        round(-2.5), round(0.49999999999999994), cos(1), exp(1000), float_integer_part(-2.5),
        copysign(2.0,-1), truncate(1.0e20), popcount(255), powm(2,100,7), cmpflags"""
    assert_same_answers([f"forall(member(E, [{expressions}]), show(_ is E))"], tmp_path)


def test_terms(tmp_path):
    cases = r"""
        functor(_, foo, -1)
        functor(_, 1, 1)
        functor(X, '[|]', 2), is_list([X])
        functor([a], N, A)
        functor("s", N, A)
        arg(-1, f(a), _)
        arg(0, f(a), _)
        arg(N, f(a, b, a), a)
        second(f(1, 2, 3), N)
        X =.. [1, 2]
        X =.. [f(a)]
        X =.. [g|_]
        [a|b] =.. L
        compound_name_arguments(X, f, []), compound_name_arity(X, N, A)
        length([a|b], _)
        length([a|L], L)
        length([a|L], 3)
        length(L, N), N >= 2, !
        sort(0, a, [], _)
        sort(0, @>, [1, 1.0, b, "a", f(x), 2, [], 1], L)
        sort(2, @=<, [f(1, b), g(2, a), f(0, b)], L)
        msort([1180591620717411303424, 1.0e30, -1180591620717411303424, 0, -0.0, 0.0], L)
        keysort([b-1, a-2, b-0|_], _)
        compare(x, 1, 2)
        msort(['A', [], '', abcdefghj, abcdefghi, é, z], L)
        f(X, Y, X) =@= f(Y, X, Y)
        f(X, Y) =@= f(X, X)
        subsumes_term(f(X, X), f(Y, Z))
        subsumes_term(g(X), X)
        unifiable(f(X, Y, Z), f(1, 2, Z), L)
        ?=(a, b), \+ ?=(X, Y)
        T = f(X, Y), setarg(1, T, a), ( setarg(1, T, b), fail ; true )
        T = f(0), ( between(1, 3, N), nb_setarg(1, T, g(N, _)), garbage_collect, fail ; true )
        b_setval(v, 1), ( b_setval(v, 2), fail ; b_getval(v, V) )
        nb_getval(never_set, _)
        term_variables(f(X, g(Y, X), Z), L)
        memberchk(b-X, [a-1, b-2, b-3])
        memberchk(a, [b|T])
        memberchk(a, [b|c])
        succ(X, 1), succ(1, Y)
        succ(-1, _)
        succ(_, _)
        plus(1, X, 3.5)
        between(1152921504606846974, 1152921504606846977, X)
        between(1, inf, 1180591620717411303424)
        between(a, 2, _)
        flag(n, Old, Old + 5), flag(n, New, New)
    """
    assert_same_answers(goals(cases), tmp_path, "second(T, N) :- arg(N, T, X), X > 1, !.")


def test_text_fast_paths(tmp_path):
    texts = ["''", "abc", "'é𝄞→'", '"str"', "12", "-3", "1.5", "[]"]
    cases = [
        f"{name}({text}, X)"
        for name, text in product(
            ("atom_length", "atom_codes", "atom_chars", "string_chars"), texts[:-1]
        )
    ]
    cases += [
        f"atom_concat({a}, {b}, X), string_concat({a}, {b}, Y)"
        for a, b in product(texts[:-1], repeat=2)
    ]
    cases += goals("""
        atom_codes(X, [233, 119070, 8594, 49])
        atom_chars(X, ['1', é])
        number_codes(X, `007`)
        atom_chars('1152921504606846976', Cs), number_chars(X, Cs)
        atom_number('12', X), \\+ atom_number('12a', _), \\+ atom_number('', _)
        char_code(X, 8594), char_code(é, Y)
        atomic_list_concat([a, 1, "s"], ', ', X)
        atomic_list_concat([], X)
    """)
    assert_same_answers(cases, tmp_path)


def test_control(tmp_path):
    cases = r"""
        call((fail, 1))
        G = !, member(X, [1, 2]), G
        call((member(X, [1, 2]), G = !, G))
        call(',', member(X, [1, 2]), !)
        call(lists:append([1]), [2], L)
        catch(member(X, [1, 2]), _, writeln(wrong)), X > 1, throw(late)
        catch(catch(throw(a), b, writeln(wrong)), a, true)
        catch((X = 1, throw(f(X, Y))), f(A, B), true)
        throw(_)
        setup_call_cleanup(true, member(X, [1, 2]), writeln(done)), writeln(X)
        setup_call_cleanup(true, fail, writeln(failed))
        catch(setup_call_cleanup(true, member(_, [1, 2]), writeln(left)), _, nl), throw(x)
        setup_call_cleanup(true, setup_call_cleanup(true, repeat, writeln(in)), writeln(out)), !
        setup_call_cleanup(true, throw(first), throw(second))
        setup_call_cleanup(true, true, throw(second))
        setup_call_cleanup(true, true, _)
        bagof(X-Y, member(X-Y-Z, [1-A-B, 2-B-A, 3-C-1]), L)
        setof(K-Vs, setof(V, member(K-V, [b-2, a-1, b-1]), Vs), L)
        bagof(X, Y^Z^member(X-Y, [1-2, 3-4]), L)
        findall(X, member(X, [1, 2]), L, T)
        findall(L, findnsols(2, X, between(1, 5, X), L), Ls)
        findall(L, findnsols(2, X, (between(1, 4, X) ; fail), L), Ls)
        findnsols(2, X, fail, L)
        findnsols(2, X, member(X, [a, b, c]), L)
        call_cleanup((member(X, [1, 2]) *-> true ; X = 0), Det = true)
        limit(2, offset(1, between(1, inf, X)))
        call_nth(member(X, [a, b]), N)
        call_with_time_limit(0.05, (repeat, fail))
        call_with_time_limit(5, member(X, [1, 2]))
        call_with_inference_limit((repeat, fail), 1000, R)
        call_with_inference_limit(member(X, [1, 2]), 1000, R)
    """
    assert_same_answers(goals(cases), tmp_path)


def test_database(tmp_path):
    text = """
        :- dynamic p/2, q/1.
        fill :- retractall(p(_, _)), forall(between(1, 30, N), (K is N mod 3, assertz(p(K, N)))),
                asserta(p(_, first)), assertz(p(_, last)).
        fixed(1).
    """
    cases = r"""
        fill, p(1, N)
        fill, p(K, 17)
        fill, p(2, N), retractall(p(_, _)), assertz(p(2, new))
        fill, retract(p(0, N)), ( N == 3 -> retract(p(0, 9)) ; true )
        fill, p(1, _), !, asserta(p(1, top)), retract(p(1, 4)), p(1, N)
        assertz((q(X) :- retract((q(_) :- _)), garbage_collect, X = gone)), q(Y), \+ q(_)
        assertz((q(G) :- G)), clause(q(A), B)
        assertz(q(7), R), clause(H, B, R), erase(R), \+ clause(q(7), true), R = _, fail
        assertz(fixed(2))
        retract(fixed(_))
        retract(atom(_))
        retractall(fixed(_))
        assertz((a, b))
        assertz((foo :- a, 1))
        clause(write(_), _)
        clause(fixed(X), B)
        assertz(m:r(1)), m:r(X), \+ catch(r(_), _, fail)
    """
    assert_same_answers(goals(cases), tmp_path, text)


def test_coroutines(tmp_path):
    text = """
        residual(Goal, Goals) :- call(Goal), term_variables(Goal, Vs), copy_term(Vs, Vs, Goals).
        late(X, Y) :- X = 1, Y > 0.
        committed(X) :- X = 1, !.
        committed(2).
        user:attr_unify_hook(Allowed, Value) :- memberchk(Value, Allowed).
    """
    cases = r"""
        freeze(X, Y = 1), late(X, Y)
        freeze(X, X > 1), committed(X)
        freeze(X, writeln(a)), freeze(X, writeln(b)), X = Y, writeln(c), Y = 1
        freeze(X, member(Y, [1, 2])), X = go
        freeze(X, fail), X \= 1
        freeze(X, writeln(a)), frozen(X, G)
        residual(freeze(X, writeln(X)), Gs)
        residual(dif(f(X, Y, a), f(1, 2, a)), Gs)
        residual((dif(f(X, Y), f(1, 2)), X = 1), Gs)
        residual(dif(X, Y), Gs)
        residual(when(ground(X), writeln(X)), Gs)
        dif(X-Y, Y-X), X = Y
        when(?=(X, Y), writeln(decided)), X = f(A), writeln(not_yet), Y = f(A)
        when((nonvar(X) ; nonvar(Y)), writeln(once)), Y = 1, X = 2
        when(often, true)
        put_attr(X, user, [a, b]), member(X, [c, b])
        put_attr(X, user, [a]), del_attr(X, user), \+ attvar(X), X = z
        put_attr(X, user, [a]), copy_term(X, Y), Y = b
    """
    assert_same_answers(goals(cases), tmp_path, text)


def test_big_integers_against_python():
    pick = random.Random(1)
    digits = [0, 1, 2**31, 2**31 - 1, 2**32 - 1, 2**32 - 2]

    def number():
        parts = [pick.choice([*digits, pick.getrandbits(32)]) for _ in range(pick.randint(1, 7))]
        return pick.choice([1, -1]) * sum(part << 32 * i for i, part in enumerate(parts))

    pairs = [[number(), number() or 1] for _ in range(20_000)]
    p = Prolog()
    p.consult_text("f([A, B], Values) :- maplist(is, Values, [A+B, A-B, A*B, A div B, A mod B]).")
    expected = [[a + b, a - b, a * b, a // b, a % b] for a, b in pairs]
    assert p.once(
        "maplist(f, _Pairs, _Found), _Found == _Expected", _Pairs=pairs, _Expected=expected
    )


@pytest.mark.parametrize("chain", ["X", "_", "foo", "att(a, 1, X)", "att(1, 1, [])", "Ring"])
def test_put_attrs_refuses_what_is_no_chain_of_attributes(chain):
    prolog = Prolog()
    goal = f"Ring = att(a, 1, Ring), freeze(X, true), put_attrs(X, {chain})"
    assert prolog.once(rf"\+ catch(({goal}), error(_, _), fail)") is not None
    assert prolog.once(r"\+ \+ (put_attrs(X, att(a, 1, [])), get_attr(X, a, 1))") is not None
