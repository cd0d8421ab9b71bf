% Everyday library code: counts the words of a made-up text, with maplist, assoc, sorting and atoms.

word(N, Word) :-
    Code is N * N mod 997,
    atom_concat(w, Code, Word).

tally(Word, Before, After) :-
    ( get_assoc(Word, Before, Old) -> New is Old + 1 ; New = 1 ),
    put_assoc(Word, Before, New, After).

is_long(Word-_) :- atom_length(Word, Length), Length > 3, Word \= w100.

work(Total) :-
    numlist(1, 10000, Numbers),
    maplist(word, Numbers, Words),
    empty_assoc(Empty),
    foldl(tally, Words, Empty, Counts),
    assoc_to_list(Counts, Pairs),
    include(is_long, Pairs, Long),
    findall(Count-Word, ( member(Word-Count, Long), memberchk(Word, Words) ), Swapped),
    setof(Count, Word^member(Count-Word, Swapped), Distinct),
    msort(Words, Sorted),
    length(Sorted, Length),
    sum_list([Length|Distinct], Total).

rounds(60).

run(Rounds, Total) :-
    forall(between(2, Rounds, _), work(_)),
    work(Total).
