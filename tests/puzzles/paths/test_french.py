import io
import random
from itertools import pairwise, product

import pytest

from ariane import InputError, InputWarning, Status, Stopped
from ariane.puzzles.french import Derivation, Lexicon, Tagging, read_forbidden
from ariane.puzzles.french.derivation import fold

# Each chain from its root, with the fewest steps that link its ends.
CHAINS = {
    "remarque remarquer remarquable": 2,
    "provoquer provocation": 1,
    "tracter tracteur tractoriste tractorisme": 3,
    "colonie coloniser colonisation colonisateur": 3,
    "note notaire notariat": 2,
    "labeur laborat laborater laboratoire": 2,
    "forme former format formater formateur réformateur": 4,
    "forme former formation information désinformation": 4,
    "culte cultiver cultivable incultivable": 3,
    "forme former format formatif formativité": 4,
}


@pytest.mark.parametrize("chain", CHAINS)
def test_known_chains(chain):
    words = fold(chain).split()[::-1]
    derivation = Derivation(chain.split()[-1].upper())
    assert all(after in dict(derivation.successors(before)) for before, after in pairwise(words))
    result = derivation.solve()
    assert (result.cost, result.solution[-1]) == (CHAINS[chain], words[-1])
    assert derivation.is_solution(derivation.solve(method="dfs").solution)


def test_depth_first_follows_the_file():
    assert Derivation("colonisateur").solve(method="dfs").solution[1:3] == [
        "colonisater",
        "colonisat",
    ]


@pytest.mark.parametrize("word", ["ordinateur", "maison"])
def test_words_without_a_root(word, cli):
    assert cli("french", "derive", word).status == 1


def test_own_files(cli, tmp_path):
    (tmp_path / "roots").write_bytes("Été\r\n".encode("cp1252"))
    (tmp_path / "rules").write_text("ending;group;strip;append\nival;al;5;te\n")
    options = ["--roots", tmp_path / "roots", "--rules", tmp_path / "rules", "--json"]
    options += ["--encoding", "cp1252"]
    assert cli("french", "derive", "préestival", *options).solutions == []
    assert cli("french", "derive", "préétival", *options).solutions == [
        ["preetival", "preete", "ete"]
    ]
    with pytest.raises(InputError, match="line 1: strip must be a number"):
        Lexicon(rules=io.StringIO("a a x b"))


def test_rules_that_only_lengthen_are_stopped():
    lexicon = Lexicon(rules=io.StringIO("o o 0 o"))
    assert Derivation("zoo", lexicon).solve().status is Status.STOPPED
    assert Derivation("zoo", lexicon).solve_within(100).reason == "length"
    with pytest.raises(Stopped, match="length"):
        Derivation("zoo", lexicon).count()
    with pytest.raises(Stopped, match="length"):
        list(Derivation("zoo", lexicon).solutions())


READINGS = {
    "PRO DET/PRO NOM/V": "PRO PRO V",
    "DET/PRO NOM PRO V/NOM PREP DET V/NOM": "DET NOM PRO V PREP DET NOM",
    "pro det/pro nom/v adv/nom": "PRO PRO V ADV; PRO PRO V NOM",
    "DET/PRO ADJ/NOM V/NOM DET/PRO V/NOM": "DET ADJ V DET NOM; DET ADJ V PRO V; "
    "DET ADJ NOM PRO V; DET NOM V DET NOM; DET NOM V PRO V",
    "DET DET/PRO NOM/V DET ADV/V/PREP": "",
}


@pytest.mark.parametrize("sentence", READINGS)
def test_known_readings(sentence, cli):
    ran = cli("french", "tags", sentence, "--json")
    assert "; ".join(map(" ".join, ran.solutions)) == READINGS[sentence]
    assert ran.status == (not READINGS[sentence])


def test_triples_and_the_verb_agree_with_brute_force():
    rng = random.Random(0)
    tags = ["DET", "NOM", "V", "ADJ", "ADV"]
    for _ in range(200):
        words = [rng.sample(tags, rng.randint(1, 4)) for _ in range(rng.randint(1, 5))]
        forbidden = [*read_forbidden(), *(rng.choices(tags, k=3) for _ in range(20))]
        tagging = Tagging(words, forbidden=forbidden, require_verb=rng.random() < 0.5)
        expected = [list(reading) for reading in product(*words) if tagging.is_solution(reading)]
        assert (list(tagging.solutions()), tagging.count()) == (expected, len(expected))


def test_a_hopeless_ending_is_not_tried_exponentially_often():
    assert not Tagging("adj/adv " * 200 + "det det").solve(node_limit=5000)


def test_bad_tags():
    with pytest.warns(InputWarning, match="no rule mentions NOUN"):
        Tagging("det noun")
    with pytest.raises(InputError, match="is not a tag"):
        Tagging("det//pro")
    with pytest.raises(InputError, match="3 is not a tag"):
        Tagging(["det", 3])
    with pytest.raises(InputError, match="line 2: forbid two or three"):
        read_forbidden(io.StringIO("DET V\nDET"))


@pytest.mark.parametrize(
    "text",
    [
        "det v\ndet adj v",
        "first,second\nDET,V\nDET,ADJ,V",
        "note;second;first;third\nx;V;DET\ny;ADJ;DET;V",
    ],
)
def test_titles_name_the_columns_of_forbidden_tags(text):
    assert read_forbidden(io.StringIO(text)) == [("DET", "V"), ("DET", "ADJ", "V")]
