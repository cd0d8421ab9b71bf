% Lists whose tails are computed when they are first needed, and only once.
:- module(lazy_lists,
          [ lazy_findall/3, lazy_findall/4, lazy_get_codes/4, lazy_list/2, lazy_list/3,
            lazy_list_iterator/4, lazy_list_length/2, lazy_list_materialize/1, lazy_message_queue/4,
            lazy_read_lines/4, lazy_read_terms/4
          ]).
:- meta_predicate
    lazy_findall(?, 0, -), lazy_findall(+, ?, 0, -), lazy_list(2, -), lazy_list(3, +, -),
    lazy_list_iterator(:, ?, 0, 0).

% call(Next, Items, Tail) gives some more items. The list ends when it leaves Tail = [].
lazy_list(Next, List) :- put_attr(List, lazy_lists, pending(Next, _)).

% call(Next, State, NextState, Item) gives one more item, or fails at the end.
lazy_list(Next, State, List) :- lazy_list(stepped(Next, state(State)), List).

stepped(Next, Box, Items, Tail) :-
    arg(1, Box, Old),
    (   call(Next, Old, New, Item)
    ->  nb_setarg(1, Box, New), Items = [Item|Tail]
    ;   Items = [], Tail = []
    ).

attr_unify_hook(Pending, Value) :-
    Pending = pending(Next, Known),
    (   var(Known)
    ->  once(call(Next, Items, Tail)),
        ( Tail == [] -> true ; lazy_list(Next, Tail) ),
        nb_setarg(2, Pending, known(Items)),
        arg(2, Pending, known(Value))
    ;   Known = known(Value)
    ).

attribute_goals(List) --> { get_attr(List, lazy_lists, pending(Next, _)) }, [lazy_list(Next, List)].

lazy_list_materialize(List) :- lazy_list_length(List, _).

lazy_list_length(List, Length) :- counted(List, 0, Length).

counted(List, Before, Length) :-
    (   var(List), \+ attvar(List)
    ->  instantiation_error(List)
    ;   List = [_|Rest]
    ->  Count is Before + 1, counted(Rest, Count, Length)
    ;   List = []
    ->  Length = Before
    ;   type_error(list, List)
    ).

% A goal cannot be left waiting between answers, so it is run again for each chunk. The chunks
% double, which keeps the total work in proportion to the answers used.
lazy_findall(Template, Goal, List) :- lazy_findall(1, Template, Goal, List).
lazy_findall(Chunk, Template, Goal, List) :-
    must_be(positive_integer, Chunk),
    copy_term(Template-Goal, Search),
    lazy_list(answers(Search, Chunk, given(0)), List).

answers(Template-Goal, Chunk, Given, Items, Tail) :-
    arg(1, Given, Count),
    Wanted is max(Chunk, Count),
    findall(Template, limit(Wanted, offset(Count, Goal)), Found),
    Total is Count + Wanted,
    nb_setarg(1, Given, Total),
    ( length(Found, Wanted) -> true ; Tail = [] ),
    append(Found, Tail, Items).

lazy_get_codes(Stream, Count, Codes, Tail) :- some(Count, get_code(Stream), -1, Codes, Tail).

lazy_read_terms(Stream, Options, Terms, Tail) :-
    select_option(chunk(Count), Options, Syntax, 10),
    some(Count, next_term(Stream, Syntax), end_of_file, Terms, Tail).

lazy_read_lines(Stream, Options, Lines, Tail) :-
    option(chunk(Count), Options, 10),
    option(as(Type), Options, string),
    must_be(oneof([atom, string, codes, chars]), Type),
    some(Count, next_line(Stream, Type), -1, Lines, Tail).

lazy_message_queue(Queue, Options, Messages, Tail) :-
    option(chunk(Count), Options, 1),
    some(Count, next_message(Queue, Options), _, Messages, Tail).

next_term(Stream, Syntax, Term) :- read_term(Stream, Term, Syntax).
next_message(Queue, Options, Message) :- thread_get_message(Queue, Message, Options).

next_line(Stream, Type, Line) :-
    read_line_to_string(Stream, Text),
    Text \== end_of_file,
    Sink =.. [Type, Line],
    format(Sink, "~w", [Text]).

some(Count, Read, End, Items, Tail) :-
    (   Count =:= 0
    ->  Items = Tail
    ;   call(Read, Item), Item \== End
    ->  Items = [Item|Rest], Fewer is Count - 1, some(Fewer, Read, End, Rest, Tail)
    ;   Items = [], Tail = []
    ).

% A directive. It defines Iterator, with three more arguments: a count, a list and its tail.
lazy_list_iterator(Module:Iterator, Item, Next, AtEnd) :-
    extend_goal(Iterator, [Count, Items, Tail], Head),
    Body = lazy_lists:some(Count, lazy_lists:next_item(Item, Next, AtEnd), _, Items, Tail),
    compile_aux_clauses([Module:(Head :- Body)]).

next_item(Item, Next, AtEnd, Found) :- findall(Item, ( once(Next), \+ AtEnd ), [Found]).
