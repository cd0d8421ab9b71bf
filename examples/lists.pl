% Lists, and the words of an automaton.
%
%   ?- join(Front, Back, [a, b]).        ?- length(Word, 3), accepted(Word).

join([], Back, Back).
join([Head|Front], Back, [Head|Whole]) :- join(Front, Back, Whole).

% Reversal by join/3 takes quadratic time. With an accumulator, it is linear.
slow_reverse([], []).
slow_reverse([Head|Tail], Reversed) :- slow_reverse(Tail, Front), join(Front, [Head], Reversed).

quick_reverse(List, Reversed) :- onto(List, [], Reversed).

onto([], Reversed, Reversed).
onto([Head|Tail], Done, Reversed) :- onto(Tail, [Head|Done], Reversed).

% The words with an even number of a's.
arc(even, a, odd).
arc(even, b, even).
arc(odd, a, even).
arc(odd, b, odd).

accepted(Word) :- reads(even, Word).

reads(even, []).
reads(State, [Letter|Rest]) :- arc(State, Letter, Next), reads(Next, Rest).
