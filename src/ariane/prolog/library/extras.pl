% Predicates that SWI-Prolog has built in, and that programs seldom need.
:- module('$extras',
          [ ansi_format/3, nth_integer_root_and_remainder/4,
            atomic_concat/3, atomics_to_string/2, atomics_to_string/3, call_with_depth_limit/3,
            copy_stream_data/2, divmod/4, get_string_code/3, instance/2, nonground/2, prompt1/1,
            text_concat/3, var_number/2,
            with_mutex/2
          ]).
:- meta_predicate call_with_depth_limit(0, +, -), with_mutex(+, 0).

atomic_concat(Front, Back, Atom) :- atomic_list_concat([Front, Back], Atom).

atomics_to_string(Parts, String) :- atomics_to_string(Parts, '', String).
atomics_to_string(Parts, Separator, String) :-
    atomic_list_concat(Parts, Separator, Atom),
    atom_string(Atom, String).

text_concat(Front, Back, Whole) :-
    (   ( string(Front) ; string(Back) ; string(Whole) )
    ->  string_concat(Front, Back, Whole)
    ;   ( is_list(Front) ; is_list(Back) ; is_list(Whole) )
    ->  append(Front, Back, Whole)
    ;   atom_concat(Front, Back, Whole)
    ).

get_string_code(Index, String, Code) :-
    (   string_code(Index, String, Found)
    ->  Code = Found
    ;   string_length(String, Length),
        domain_error(between(1, Length), Index)
    ).

divmod(Dividend, Divisor, Quotient, Remainder) :-
    Quotient is Dividend div Divisor,
    Remainder is Dividend mod Divisor.

nth_integer_root_and_remainder(Degree, Integer, Root, Remainder) :-
    must_be(positive_integer, Degree),
    must_be(integer, Integer),
    (   Integer < 0, Degree mod 2 =:= 0
    ->  throw(error(evaluation_error(undefined), _))
    ;   Integer =:= 0
    ->  Root = 0
    ;   Size is abs(Integer),
        Above is 1 << (msb(Size) // Degree + 1),
        newton_root(Degree, Size, Above, Found),
        Root is sign(Integer) * Found
    ),
    Remainder is Integer - Root^Degree.

newton_root(Degree, Size, Guess, Root) :-
    Better is ((Degree - 1) * Guess + Size // Guess^(Degree - 1)) // Degree,
    ( Better < Guess -> newton_root(Degree, Size, Better, Root) ; Root = Guess ).

% Colours and emphasis go to terminals only. Attributes that are not known are left out.
ansi_format(Attributes, Format, Arguments) :-
    (   current_output(Output),
        stream_property(Output, tty(true)),
        flatten(Attributes, List),
        convlist(ansi_code, List, Codes),
        Codes \== []
    ->  atomic_list_concat(Codes, ;, Style),
        format("\e[~wm~@\e[0m", [Style, format(Format, Arguments)])
    ;   format(Format, Arguments)
    ).

ansi_code(Emphasis, Code) :- nth1(Code, [bold, faint, italic, underline], Emphasis).
ansi_code(Attribute, Code) :-
    member(Attribute-Black, [fg(Colour)-30, bg(Colour)-40, hfg(Colour)-90, hbg(Colour)-100]),
    nth0(Offset, [black, red, green, yellow, blue, magenta, cyan, white], Colour),
    Code is Black + Offset.

nonground(Term, Variable) :- term_variables(Term, [Variable|_]).

var_number(Term, Number) :- nonvar(Term), Term = '$VAR'(Number).

instance(Reference, Term) :-
    (   recorded(_, Record, Reference)
    ->  Term = Record
    ;   clause(Head, Body, Reference),
        Term = (Head :- Body)
    ).

% An engine has one thread.
with_mutex(_, Goal) :- once(Goal).

prompt1(Text) :- format(user_output, "~w", [Text]), flush_output(user_output).

copy_stream_data(From, To) :- read_string(From, _, Text), write(To, Text).

% An interpreter that fails where a call would go deeper than Limit. Deepest holds the greatest
% depth tried. A call of a built-in or library predicate counts as one level.
call_with_depth_limit(Goal, Limit, Result) :-
    must_be(nonneg, Limit),
    Deepest = deepest(0),
    (   proved(Goal, user, at(1, Limit, Deepest))
    *-> arg(1, Deepest, Reached),
        Result is max(Reached, 1)
    ;   arg(1, Deepest, Reached),
        Reached > Limit,
        Result = depth_limit_exceeded
    ).

proved(Goal, Module, At) :- until_cut(Goal, Module, At, Rest), ( Rest = cut(After) -> !, proved(After, Module, At) ; true ).

% Proves Body up to its first cut, if it reaches one: Rest is then cut(GoalsAfterIt).
until_cut(Body, _, _, _) :- var(Body), !, instantiation_error(Body).
until_cut(!, _, _, cut(true)) :- !.
until_cut(true, _, _, done) :- !.
until_cut(Module:Body, _, At, Rest) :-
    !,
    until_cut(Body, Module, At, Inner),
    ( Inner = cut(After) -> Rest = cut(Module:After) ; Rest = done ).
until_cut((First, Second), Module, At, Rest) :-
    !,
    until_cut(First, Module, At, Inner),
    ( Inner = cut(After) -> Rest = cut((After, Second)) ; until_cut(Second, Module, At, Rest) ).
until_cut((If -> Then ; Else), Module, At, Rest) :-
    !,
    ( proved(If, Module, At) -> until_cut(Then, Module, At, Rest) ; until_cut(Else, Module, At, Rest) ).
until_cut((If *-> Then ; Else), Module, At, Rest) :-
    !,
    ( proved(If, Module, At) *-> until_cut(Then, Module, At, Rest) ; until_cut(Else, Module, At, Rest) ).
until_cut((Either ; Or), Module, At, Rest) :-
    !,
    ( until_cut(Either, Module, At, Rest) ; until_cut(Or, Module, At, Rest) ).
until_cut((If -> Then), Module, At, Rest) :- !, until_cut((If -> Then ; fail), Module, At, Rest).
until_cut(\+ Goal, Module, At, done) :- !, \+ proved(Goal, Module, At).
until_cut(Goal, Module, at(Depth, Limit, Deepest), done) :-
    ( arg(1, Deepest, Reached), Depth > Reached -> nb_setarg(1, Deepest, Depth) ; true ),
    Depth =< Limit,
    Below is Depth + 1,
    resolved(Goal, Module, at(Below, Limit, Deepest)).

resolved(Goal, Module, At) :-
    predicate_property(Module:Goal, implementation_module(Home)),
    memberchk(Home, [Module, user]),
    \+ predicate_property(Module:Goal, foreign),
    \+ predicate_property(Module:Goal, tabled),
    !,
    clause(Home:Goal, Body),
    until_cut(Body, Home, At, Rest),
    ( Rest = cut(After) -> !, proved(After, Home, At) ; true ).
resolved(Goal, Module, _) :- call(Module:Goal).
