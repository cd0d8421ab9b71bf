% The six relations. The store takes linear ones with small numbers as they are, and hands the
% others to relation/3, which names each non-linear part with a new variable.

Left #= Right :- '$fd_relation'(#=, Left, Right).
Left #\= Right :- '$fd_relation'(#\=, Left, Right).
Left #< Right :- '$fd_relation'(#<, Left, Right).
Left #=< Right :- '$fd_relation'(#=<, Left, Right).
Left #> Right :- '$fd_relation'(#>, Left, Right).
Left #>= Right :- '$fd_relation'(#>=, Left, Right).

% comparison(?Relation, ?Opposite, ?Test)
comparison(#=, #\=, =:=).
comparison(#\=, #=, =\=).
comparison(#<, #>=, <).
comparison(#=<, #>, =<).
comparison(#>, #=<, >).
comparison(#>=, #<, >=).

relation(Relation, Left, Right) :-
    need_acyclic(Left),
    need_acyclic(Right),
    (   is_apart(Relation, Left, Right, Form)
    ->  post_apart(Form)
    ;   Relation == (#=), is_operand(Left)
    ->  define(Right, Left)
    ;   Relation == (#=), is_operand(Right)
    ->  define(Left, Right)
    ;   flat(Left, L, required, _),
        flat(Right, R, required, _),
        relate(Relation, L, R)
    ).

need_acyclic(Term) :-
    ( acyclic_term(Term) -> true ; raise(domain_error(clpfd_expression, Term)) ).

% relate(+Relation, +Left, +Right), for linear sides.
relate(Relation, Left, Right) :-
    (   integer(Left), integer(Right)
    ->  comparison(Relation, _, Test),
        call(Test, Left, Right)
    ;   Relation == (#=), is_operand(Left), is_operand(Right)
    ->  Left = Right,
        ( var(Left) -> '$fd_record'(Left, _) ; true )
    ;   post_linear(Relation, Left, Right, 1)
    ).

post_linear(Relation, Left, Right, Truth) :-
    Form = linear(Relation, Left, Right, Truth),
    '$fd_linear'(Relation, Left, Right, Truth, Posted),
    (   Posted == true
    ->  keep(Form, Form)
    ;   post_exactly(Form)
    ).

% abs(X-Y) #\= N and abs(X-Y) #>= N take values from one variable as soon as the other is known.
is_apart(Relation, Left, Right, apart(Kind, X, Y, Distance)) :-
    (   integer(Right)
    ->  Term = Left, Limit = Right, apart_kind(Relation, _, Kind, Extra)
    ;   integer(Left),
        Term = Right, Limit = Left, apart_kind(_, Relation, Kind, Extra)
    ),
    nonvar(Term), Term = abs(Difference),
    nonvar(Difference), Difference = X-Y,
    var(X), var(Y),
    Distance is Limit + Extra,
    between(0, 0xffffffffffff, Distance).

apart_kind(#\=, #\=, #\=, 0).
apart_kind(#>=, #=<, #>=, 0).
apart_kind(#>, #<, #>=, 1).

post_apart(Form) :-
    Form = apart(Kind, X, Y, Distance),
    (   '$fd_small'(Form)
    ->  '$fd_apart'(Kind, X, Y, Distance),
        keep(Form, X-Y)
    ;   decompose(Form)
    ).

% define(+Expression, ?Operand) spares the variable that flat//2 would make for the whole.
define(Expression, Result) :-
    (   compound(Expression),
        application(Expression, Name, A, B)
    ->  flat(A, FlatA, required, _),
        flat(B, FlatB, required, _),
        applied(Name, FlatA, FlatB, Result, Linear, required, _),
        ( Linear == Result -> true ; relate(#=, Linear, Result) )
    ;   flat(Expression, Linear, required, _),
        relate(#=, Result, Linear)
    ).

% flat(+Expression, -Linear)// posts the non-linear parts. Some may be undefined, as X//0 is. If the
% state is `required` they must be defined; otherwise it gathers the truths that say they are.
flat(Expression, Linear) -->
    (   { is_operand(Expression) }
    ->  { Linear = Expression }
    ;   flat_sum(Expression, Linear)
    ).

flat_sum(A+B, Linear) --> !, flat(A, X), flat(B, Y), { folded(X+Y, X, Y, Linear) }.
flat_sum(A-B, Linear) --> !, flat(A, X), flat(B, Y), { folded(X-Y, X, Y, Linear) }.
flat_sum(-A, Linear) --> !, flat(A, X), { folded(-X, X, X, Linear) }.
flat_sum(?(X), X) --> !, { need_operand(X) }.
flat_sum(#(X), X) --> !, { need_operand(X) }.
flat_sum(Expression, Linear) -->
    (   { application(Expression, Name, A, B) }
    ->  flat(A, X), flat(B, Y), applied(Name, X, Y, _, Linear)
    ;   { raise(domain_error(clpfd_expression, Expression)) }
    ).

folded(Term, X, Y, Linear) :- ( integer(X), integer(Y) -> Linear is Term ; Linear = Term ).

% application(?Expression, ?Name, ?X, ?Y). A function of one argument has 0 for its second.
application(X*Y, *, X, Y).
application(X//Y, //, X, Y).
application(X div Y, div, X, Y).
application(X rdiv Y, rdiv, X, Y).
application(X mod Y, mod, X, Y).
application(X rem Y, rem, X, Y).
application(X^Y, ^, X, Y).
application(min(X, Y), min, X, Y).
application(max(X, Y), max, X, Y).
application(abs(X), abs, X, 0).
application(X/\Y, /\, X, Y).
application(X\/Y, \/, X, Y).
application(X xor Y, xor, X, Y).
application(X<<Y, <<, X, Y).
application(X>>Y, >>, X, Y).
application(\X, \, X, 0).
application(msb(X), msb, X, 0).
application(lsb(X), lsb, X, 0).
application(popcount(X), popcount, X, 0).

% applied(+Name, +A, +B, ?Result, -Linear)//: Linear is Result if a variable was needed.
applied(Name, A, B, Result, Linear) -->
    (   { integer(A), integer(B), value(Name, A, B, Value) }
    ->  { Linear = Value }
    ;   { Name == (*), ( integer(A) ; integer(B) ) }
    ->  { Linear = A*B }
    ;   { Name == (\) }
    ->  { Linear = -A-1 }
    ;   { Name == (>>), integer(B), B >= 0 }
    ->  { Divisor is 1<<B }, applied(div, A, Divisor, Result, Linear)
    ;   { Name == (<<), integer(B), B >= 0 }
    ->  { Factor is 1<<B, Linear = Factor*A }
    ;   { operand(A, X), ( A == B -> Y = X ; operand(B, Y) ) },
        made_total(Name, X, Y, SafeX, SafeY),
        { define_function(Name, SafeX, SafeY, Result), Linear = Result }
    ).

operand(Linear, X) :- ( is_operand(Linear) -> X = Linear ; relate(#=, Linear, X) ).

% value(+Name, +X, +Y, -Value) fails where the function is undefined.
value(Name, X, Y, Value) :-
    (   Name == (^), Y < 0
    ->  abs(X) =< 1,
        Value is X^(-Y)
    ;   Name == (rdiv)
    ->  Y =\= 0, X mod Y =:= 0,
        Value is X//Y
    ;   \+ ( definedness(Name, X, Y, Operand #\= 0, _, _), Operand =:= 0 ),
        \+ ( definedness(Name, X, Y, Operand #> Limit, _, _), Operand =< Limit ),
        application(Expression, Name, X, Y)
    ->  Value is Expression
    ).

% definedness(?Name, ?X, ?Y, -Condition, -SafeX, -SafeY): where the function is defined, and a point
% at which it always is. Each of the last two is `same` or an integer.
definedness(//, _, Y, Y #\= 0, same, 1).
definedness(div, _, Y, Y #\= 0, same, 1).
definedness(mod, _, Y, Y #\= 0, same, 1).
definedness(rem, _, Y, Y #\= 0, same, 1).
definedness(rdiv, X, Y, X mod Y #= 0, same, 1).
definedness(^, X, Y, Y #>= 0 #\/ X in -1..1, same, 0).
definedness(msb, X, _, X #> 0, 1, same).
definedness(lsb, X, _, X #> 0, 1, same).
definedness(popcount, X, _, X #> -1, 0, same).

% Under reification an undefined term only makes its relation false, so it gets harmless operands.
made_total(Name, X, Y, SafeX, SafeY, Truths, More) :-
    (   Truths \== required,
        definedness(Name, X, Y, Condition, OtherX, OtherY)
    ->  truth(Condition, Defined),
        ( Defined == 1 -> More = Truths ; More = [Defined|Truths] ),
        unless_undefined(Defined, X, OtherX, SafeX),
        unless_undefined(Defined, Y, OtherY, SafeY)
    ;   SafeX = X, SafeY = Y, More = Truths
    ).

unless_undefined(Defined, X, Other, Safe) :-
    (   ( Defined == 1 ; Other == same )
    ->  Safe = X
    ;   Position #= Defined + 1,
        element(Position, [Other, X], Safe)
    ).

define_function(Name, X, Y, Result) :-
    (   Name == (rdiv)
    ->  Y #\= 0,
        Result*Y #= X
    ;   Name == (*), X == Y
    ->  post_function(^, X, 2, Result)
    ;   post_function(Name, X, Y, Result),
        (   Name == max
        ->  implied(Result, X), implied(Result, Y)
        ;   Name == min
        ->  implied(X, Result), implied(Y, Result)
        ;   true
        )
    ).

% Only for show, and for the count of constraints that `ffc` goes by.
implied(Greater, Less) :- '$fd_attach'(linear(#>=, Greater, Less, 1), Greater-Less).

post_function(Name, X, Y, Result) :-
    Form = function(Name, X, Y, Result),
    (   memberchk(Name, [*, //, div, mod, rem, ^, min, max, abs]),
        '$fd_small'(Form)
    ->  '$fd_function'(Name, X, Y, Result),
        keep(Form, Form)
    ;   post_exactly(Form)
    ).

sum(Xs, Relation, Total) :-
    need_operands(Xs),
    weighed(Xs, Relation, Total).

scalar_product(Weights, Xs, Relation, Total) :-
    need_integers(Weights),
    need_operands(Xs),
    maplist(weighted, Weights, Xs, Terms),
    weighed(Terms, Relation, Total).

weighted(Weight, X, Weight*X).

weighed(Terms, Relation, Total) :-
    need_one_of(Relation, [#=, #\=, #<, #=<, #>, #>=], scalar_product_relation),
    added(Terms, 0, Sum),
    '$fd_relation'(Relation, Sum, Total).

added([], Sum, Sum).
added([Term|Terms], Before, Sum) :- added(Terms, Before+Term, Sum).

chain(Xs, Relation) :-
    need_operands(Xs),
    need_one_of(Relation, [#=, #<, #=<, #>, #>=], chain_relation),
    each_neighbours(Xs, '$fd_relation'(Relation)).

each_neighbours([], _).
each_neighbours([X|Xs], Goal) :- foldl(follows(Goal), Xs, X, _).

follows(Goal, X, Before, X) :- call(Goal, Before, X).
