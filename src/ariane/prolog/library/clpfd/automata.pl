% An automaton is a table constraint for each letter: the arc, if there are counters to update, then
% a state, the letter and the next state.

automaton(Letters, Nodes, Arcs) :- automaton(Letters, _, Letters, Nodes, Arcs, [], [], _).

automaton(Sequence, Template, Letters, Nodes, Arcs, Counters, Initials, Finals) :-
    need_operands(Letters),
    maplist(need_list, [Nodes, Arcs, Counters, Initials]),
    maplist(full_arc(Counters), Arcs, Moves, Updates),
    findall(Name, state_name(Nodes, Moves, Name), Names),
    sort(Names, States),
    foldl(move_row(States), Moves, Rows, 1, _),
    marked_states(source, Nodes, States, First),
    foldl(transition, Letters, Transitions, First, Last),
    marked_states(sink, Nodes, States, Last),
    (   Counters == []
    ->  maplist(without_arc, Transitions, Triples),
        maplist(without_arc, Rows, Table),
        tuples_in(Triples, Table),
        Finals = []
    ;   tuples_in(Transitions, Rows),
        ( var(Sequence) -> Items = Letters ; Items = Sequence ),
        term_variables(Template-Counters, Local),
        foldl(count_step(Local, Template-Counters-Updates), Items, Transitions, Initials, Finals)
    ).

full_arc(Counters, Arc, move(From, Letter, To), Update) :-
    need_bound(Arc),
    (   ( Arc = arc(From, Letter, To), Update = Counters ; Arc = arc(From, Letter, To, Update) )
    ->  need_ground(From-To), need_integer(Letter)
    ;   raise(domain_error(automaton_arc, Arc))
    ).

state_name(Nodes, _, Name) :- member(Node, Nodes), need_ground(Node), arg(1, Node, Name).
state_name(_, Moves, Name) :- member(move(From, _, To), Moves), member(Name, [From, To]).

state_number(States, Name, Number) :- once(nth0(Number, States, Name)).

move_row(States, move(From, Letter, To), [Arc, Before, Letter, After], Arc, Next) :-
    state_number(States, From, Before),
    state_number(States, To, After),
    Next is Arc + 1.

marked_states(Mark, Nodes, States, State) :-
    Node =.. [Mark, Name],
    findall(Number, ( member(Node, Nodes), state_number(States, Name, Number) ), Numbers),
    values_set(Numbers, Set),
    restrict([State], Set).

transition(Letter, [_Arc, Before, Letter, After], Before, After).

without_arc([_|Rest], Rest).

% The template and the counters are new at each step; other variables of the updates are shared.
count_step(Local, Rules, Item, [Arc|_], Before, After) :-
    term_variables(Local-Rules, All),
    append(Local, Shared, All),
    copy_term_nat(Shared-Rules, Shared-(Template-Before-Updates)),
    ( Template = Item -> true ; raise(domain_error(automaton_template, Item)) ),
    transpose(Updates, ByCounter),
    maplist(updated(Arc), ByCounter, After).

updated(Arc, Expressions, Value) :- maplist(#=, Values, Expressions), element(Arc, Values, Value).
