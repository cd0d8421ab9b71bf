import io
import random
from itertools import combinations_with_replacement, permutations

import pytest

from ariane import InputError, InputWarning, Stopped
from ariane.puzzles.cryptarithm import (
    Cryptarithm,
    generate,
    next_permutation,
    read_words,
    word_value,
)
from tests.support import Recorder


@pytest.mark.parametrize(
    ("text", "strict", "with_zeros", "smallest"),
    [
        ("OASIS+SOLEIL=MIRAGE", 1, 1, "73858+876456=950314"),
        ("COCA+COLA=PEPSI", 20, 38, "6064+6074=12138"),
        ("leçon + élève = devoir", 1, 1, "96078+69656=165734"),
        ("fre\u0300re+sœur=baston", 1, 8, "76464+59426=135890"),
        ("ARGENT+ARGENT=MALHEUR", 1, 1, "967028+967028=1934056"),
        ("HUIT+HUIT=SEIZE", 2, 9, "8253+8253=16506"),
        ("NEUF+DEUX=ONZE", 44, 76, "1062+4068=5130"),
        ("EPOUX+EPOUX=COUPLE", 1, 1, "83679+83679=167358"),
        ("CHEVAL+VACHE=OISEAU", 1, 2, "496127+12496=508623"),
        ("EPOUX+EPOUSE=COUPLE", 3, 3, "68530+685316=753846"),
        ("EPOUSE+EPOUSE=COUPLE", 0, 1, None),
    ],
)
def test_known_answers(text, strict, with_zeros, smallest):
    puzzle = Cryptarithm(text)
    assert (puzzle.count(), Cryptarithm(text, leading_zeros=True).count()) == (strict, with_zeros)
    solution = puzzle.solve().solution
    assert (solution and puzzle.filled(solution).replace(" ", "")) == smallest


def brute_force(template, words, base, leading_zeros):
    letters = list(dict.fromkeys(sign for sign in "".join(words) if sign.isalpha()))
    for values in permutations(range(base), len(letters)):
        digits = dict(zip(letters, values, strict=True))
        if leading_zeros or all(len(word) == 1 or digits.get(word[0], 1) for word in words):
            figures = ("".join(str(digits.get(sign, sign)) for sign in word) for word in words)
            numbers = [int(text, base) for text in figures]
            if eval(template.format(*numbers).replace("=", "==")):
                yield digits


@pytest.mark.parametrize("method", Cryptarithm.methods)
def test_random_equations_against_python(method):
    chance, solved = random.Random(5), 0
    templates = ["{}+{}={}", "{}-{}-{}={}", "{}*{}={}", "{}+{}*{}={}", "-{}+{}={}", "{}=({}-{})*{}"]
    for template in [*templates, "{}+{}={}={}*{}"] * 12:
        base, zeros = chance.randint(4, 7), chance.random() < 0.5
        words = ["".join(chance.choices("ABCD2", k=chance.randint(1, 2))) for _ in range(5)]
        words = words[: template.count("{}")]
        expected = list(brute_force(template, words, base, zeros))
        puzzle = Cryptarithm(template.format(*words), base=base, leading_zeros=zeros)
        assert list(puzzle.solutions(method=method)) == expected
        assert all(map(puzzle.is_solution, expected))
        solved += bool(expected)
    assert solved > 15


@pytest.mark.parametrize(
    ("left", "sign", "right"), [(7**60, "+", 3**99), (7**40, "-", 11**9), (7**22, "*", 13**14)]
)
def test_numbers_beyond_64_bits(left, sign, right):
    total = {"+": left + right, "-": left - right, "*": left * right}[sign]
    figures = f"{left} {sign} {right} = {total}"
    puzzle = Cryptarithm(figures.translate(str.maketrans("0123456789", "QWERTYUIOP")))
    assert [puzzle.filled(solution) for solution in puzzle.solutions()] == [figures]


def test_deep_brackets_and_no_letters():
    assert Cryptarithm("(" * 3000 + "A" + ")" * 3000 + "=3").solve().solution == {"A": 3}
    assert (Cryptarithm("1+1=2").count(), Cryptarithm("2*2=5").count()) == (1, 0)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs an equals sign"),
        ("A+B", "needs an equals sign"),
        ("A++B=C", "column 3: expected a word"),
        ("A B=C", "column 3: expected"),
        ("A+B=", "after the last '='"),
        ("(A+B=C", "column 1: this bracket is never closed"),
        ("A)=C", "never opened"),
        ("AB/C=D", "column 3: '/' is not a letter"),
        ("__import__('os')=A", "'_' is not a letter"),
        ("ABCDEF+GHIJK=A", "11 different letters"),
        ("A*" * 2000 + "A=B", "more than 1,000 digits"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_text(cli, text, message):
    ran = cli("cryptarithm", text)
    assert ran.status == 2
    assert message in ran.err


def test_bases(cli):
    assert "not a digit in base 8" in cli("cryptarithm", "A+8=B", "--base", 8).err
    assert cli("cryptarithm", "A+1=10", "--base", 16).out == "A + 1 = 10\nf + 1 = 10\n"
    assert cli("cryptarithm", "to+go=out", "--json").solutions == [{"T": 2, "O": 1, "G": 8, "U": 0}]


def test_building_blocks():
    seen, current = [], [0, 1, 1, 2, 3]
    while current:
        seen.append(tuple(current))
        current = next_permutation(current)
    assert seen == sorted(set(permutations([0, 1, 1, 2, 3])))
    assert word_value("é1", {"e": 15}, base=16) == 0xF1
    with pytest.raises(InputError, match="letter 'B'"):
        word_value("ab", {"A": 1})


@pytest.mark.parametrize("method", ["auto", "permutations"])
def test_a_trace_draws_the_equation(method):
    heard = Recorder()
    Cryptarithm("A+A=BC").count(method=method, trace=heard)
    drawn = [heard.draw(node.state) for node in heard.nodes if node.outcome == "solution"]
    assert len(drawn) == 5
    assert "A + A = BC\n6 + 6 = 12" in drawn


@pytest.mark.parametrize("leading_zeros", [False, True])
def test_generated_puzzles_are_exactly_those_with_one_solution(leading_zeros):
    words = ["A", "AS", "GO", "MOM", "OUT", "TO", "TOO"]
    texts = [f"{a}+{b}={c}" for a, b in combinations_with_replacement(words, 2) for c in words]
    unique = [text for text in texts if Cryptarithm(text, leading_zeros=leading_zeros).count() == 1]
    assert "GO+TO=OUT" in unique
    for seed in (0, 1):
        assert sorted(generate(words, leading_zeros=leading_zeros, seed=seed)) == sorted(unique)


def test_a_stopped_generator_says_how_far_it_got():
    with pytest.raises(Stopped) as stop:
        list(generate(["to", "go", "out", "as", "a", "mom"], node_limit=3))
    assert stop.value.reason == "node_limit"


def test_word_lists(cli):
    with pytest.warns(InputWarning, match="line 2: left out 'arc-en-ciel'"):
        words = read_words(io.StringIO('"été";12\narc-en-ciel  # rainbow\nEte,hiver'))
    assert words == ["ETE", "HIVER"]
    ran = cli("cryptarithm", "--generate", "-", "--json", stdin="send\r\nmore\r\nmoney")
    assert ran.solutions == ["MORE+SEND=MONEY"]
    assert cli("cryptarithm", "--generate", "-", stdin="ab cd").status == 1
    assert cli("cryptarithm", "--generate", "-", stdin="12 13").status == 2
