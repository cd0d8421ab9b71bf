% Built-ins over terms and numbers that are not native, or not in every mode.

:- meta_predicate([abolish(:), abolish(:, +)]).

% The compiler expands these; the clauses here serve call/1.
var(X) :- var(X).
nonvar(X) :- nonvar(X).
attvar(X) :- attvar(X).
atom(X) :- atom(X).
integer(X) :- integer(X).
float(X) :- float(X).
number(X) :- number(X).
string(X) :- string(X).
atomic(X) :- atomic(X).
rational(X) :- rational(X).
compound(X) :- compound(X).
callable(X) :- callable(X).
X == Y :- X == Y.
X \== Y :- X \== Y.
X \= Y :- X \= Y.
X is Y :- X is Y.
X < Y :- X < Y.
X =< Y :- X =< Y.
X =:= Y :- X =:= Y.
X =\= Y :- X =\= Y.
X >= Y :- X >= Y.
X > Y :- X > Y.

?=(X, Y) :- \+ unifiable(X, Y, [_|_]).

% arg/3 with its first argument unbound, from the argument numbered From.
'$each_arg'(N, Term, Argument, From) :-
    compound_name_arity(Term, _, Arity),
    (   From < Arity
    ->  (   arg(From, Term, Argument), N = From
        ;   Next is From + 1, '$each_arg'(N, Term, Argument, Next)
        )
    ;   arg(From, Term, Argument), N = From
    ).

numbervars(Term) :- numbervars(Term, 0, _).

numbervars(Term, Start, End) :-
    '$must_be'(integer, Start, numbervars/3),
    term_variables(Term, Variables),
    '$number_each'(Variables, Term, Start, End).

'$number_each'([], _, End, End).
'$number_each'([Variable|Variables], Term, N, End) :-
    (   attvar(Variable)
    ->  '$error'(type_error(free_of_attvar, Term), numbervars/3)
    ;   Variable = '$VAR'(N),
        Next is N + 1,
        '$number_each'(Variables, Term, Next, End)
    ).

% '$abridge'(+Terms, +Size, -Short): each down to its top Size nodes, with `...` for the rest.
'$abridge'([], _, []).
'$abridge'([Term|Terms], Size, [Short|Shorts]) :-
    '$copy_top'([Term-Short|Queue], Queue, Size),
    '$abridge'(Terms, Size, Shorts).

'$copy_top'(Queue, End, Room) :-
    (   Queue == End
    ->  true
    ;   Queue = [Part-Copy|Rest],
        (   \+ compound(Part)
        ->  Copy = Part, Last = End, Left = Room
        ;   compound_name_arity(Part, Name, Arity),
            (   Arity > Room
            ->  Copy = '...', Last = End, Left = Room
            ;   compound_name_arity(Copy, Name, Arity),
                '$queue_arguments'(1, Part, Copy, End, Last),
                Left is Room - Arity
            )
        ),
        '$copy_top'(Rest, Last, Left)
    ).

'$queue_arguments'(N, Part, Copy, Queue, End) :-
    (   arg(N, Part, Argument)
    ->  arg(N, Copy, Place),
        Queue = [Argument-Place|Rest],
        Next is N + 1,
        '$queue_arguments'(Next, Part, Copy, Rest, End)
    ;   Queue = End
    ).

length(List, Length) :-
    '$skip_list'(Known, List, Tail),
    (   var(Length)
    ->  (   Tail == []
        ->  Length = Known
        ;   var(Tail)
        ->  Tail \== Length,
            '$lengthen'(Tail, Known, Length)
        ;   throw(error(type_error(list, List), context(length/2, _)))
        )
    ;   \+ integer(Length)
    ->  throw(error(type_error(integer, Length), context(length/2, _)))
    ;   Length < 0
    ->  throw(error(domain_error(not_less_than_zero, Length), context(length/2, _)))
    ;   Tail == []
    ->  Length = Known
    ;   var(Tail)
    ->  Missing is Length - Known,
        Missing >= 0,
        '$fresh_list'(Missing, Tail)
    ;   throw(error(type_error(list, List), context(length/2, _)))
    ).

'$lengthen'([], Length, Length).
'$lengthen'([_|Tail], Known, Length) :-
    Longer is Known + 1,
    '$count_inferences'(1),
    '$lengthen'(Tail, Longer, Length).

memberchk(Item, List) :-
    '$seek'(Item, List, Rest),
    (   Rest = [Item|_]
    ->  true
    ;   Rest = [_|Tail]
    ->  memberchk(Item, Tail)
    ;   '$error'(type_error(list, Rest), memberchk/2)
    ).

succ(X, Y) :-
    (   integer(X), X >= 0, var(Y)
    ->  Y is X + 1
    ;   nonvar(X)
    ->  '$must_be'(nonneg, X, succ/2),
        '$must_be'(nonneg, Y, succ/2),
        Y =:= X + 1
    ;   '$must_be'(nonneg, Y, succ/2),
        Y > 0,
        X is Y - 1
    ).

plus(X, Y, Z) :-
    (   var(X)
    ->  '$addends'(Y, Z), X is Z - Y
    ;   var(Y)
    ->  '$addends'(X, Z), Y is Z - X
    ;   '$addends'(X, Y), Z is X + Y
    ).

'$addends'(X, Y) :-
    ( integer(X) -> true ; '$must_be'(integer, X, plus/3) ),
    ( integer(Y) -> true ; '$must_be'(integer, Y, plus/3) ).

% between/3, when its arguments are not all small integers.
'$between'(Low, High, X) :-
    '$must_be'(integer, Low, between/3),
    ( ( High == inf ; High == infinite ) -> true ; '$must_be'(integer, High, between/3) ),
    (   var(X)
    ->  ( atom(High) -> true ; Low =< High ),
        '$count_up'(Low, High, X)
    ;   '$must_be'(integer, X, between/3),
        X >= Low,
        ( atom(High) -> true ; X =< High )
    ).

'$count_up'(Low, High, X) :-
    (   Low == High
    ->  X = Low
    ;   ( X = Low ; Next is Low + 1, '$count_inferences'(1), '$count_up'(Next, High, X) )
    ).

abolish(Qualified) :-
    strip_module(Qualified, M, Indicator),
    (   Indicator = Name/Arity
    ->  abolish(M:Name, Arity)
    ;   '$error'(type_error(predicate_indicator, Indicator), abolish/1)
    ).

abolish(Qualified, Arity) :-
    strip_module(Qualified, M, Name),
    '$must_be'(atom, Name, abolish/1),
    '$must_be'(integer, Arity, abolish/1),
    functor(Head, Name, Arity),
    '$abolish'(M:Head).

nb_current(Name, Value) :-
    ( var(Name) -> '$global_names'(Names), '$member'(Name, Names) ; atom(Name) ),
    '$global'(Name, Value).

'$member'(X, [First|Rest]) :- '$member'(Rest, First, X).

'$member'(_, X, X).
'$member'([Next|Rest], _, X) :- '$member'(Rest, Next, X).

flag(Key, Old, New) :-
    get_flag(Key, Old),
    ( atom(New) -> Value = New ; Value is New ),
    set_flag(Key, Value).

get_flag(Term, Value) :-
    '$flag_key'(Term, Key),
    ( clause('$flags':'$flag'(Key, Known), true) -> Value = Known ; Value = 0 ).

set_flag(Term, Value) :-
    '$flag_key'(Term, Key),
    retractall('$flags':'$flag'(Key, _)),
    assertz('$flags':'$flag'(Key, Value)).

'$flag_key'(Term, Key) :-
    (   compound(Term)
    ->  compound_name_arity(Term, Name, Arity), Key = Name/Arity
    ;   atomic(Term)
    ->  Key = Term
    ;   '$error'(instantiation_error, flag/3)
    ).
