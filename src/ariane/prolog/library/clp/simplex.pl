% Linear and mixed-integer programs, in exact rational numbers. No variable is negative.
% A program is state(Constraints, Integral), newest first.
% A solved one is solved(Optimum, Values, Prices).
:- module(simplex,
          [ assignment/2, constraint/3, constraint/4, constraint_add/4, gen_state/1,
            gen_state_clpr/1,
            gen_state_clpr/2, maximize/3, minimize/3, objective/2, shadow_price/3, transportation/4,
            variable_value/3
          ]).
:- '$extension'(linear_programs).

gen_state(state([], [])).
gen_state_clpr(State) :- gen_state(State).
gen_state_clpr(_, State) :- gen_state(State).

constraint(Constraint, Old, New) :- constraint(0, Constraint, Old, New).

constraint(Name, Constraint, state(Constraints, Integral), New) :-
    must_be(ground, Constraint),
    (   Constraint = integral(Variable)
    ->  New = state(Constraints, [Variable|Integral])
    ;   Constraint =.. [Relation, Sum, Right], memberchk(Relation, [=, =<, >=])
    ->  terms(Sum, Terms),
        Bound is rationalize(Right),
        New = state([Name-[Terms, Relation, Bound]|Constraints], Integral)
    ;   domain_error(linear_constraint, Constraint)
    ).

constraint_add(Name, Sum, state(Old, Integral), state(New, Integral)) :-
    terms(Sum, Added),
    selectchk(Name-[Terms|Rest], Old, Name-[Longer|Rest], New),
    append(Terms, Added, Longer).

terms(Sum, Terms) :- must_be(list(ground), Sum), maplist(term, Sum, Terms).

term(Product, [Coefficient, Variable]) :-
    (   Product = Factor * Variable
    ->  Coefficient is rationalize(Factor)
    ;   Coefficient = 1, Variable = Product
    ).

maximize(Sum, State, Solved) :- optimize(1, Sum, State, Solved).
minimize(Sum, State, Solved) :- optimize(-1, Sum, State, Solved).

optimize(Sign, Sum, state(Newest, Integral), solved(Optimum, Values, Prices)) :-
    terms(Sum, Terms),
    findall([Signed, Variable], ( member([Factor, Variable], Terms), Signed is Sign * Factor ),
            Objective),
    reverse(Newest, Named),
    pairs_keys_values(Named, Names, Constraints),
    findall(Variable,
            ( member([Each|_], [[Terms]|Constraints]), member([_, Variable], Each)
            ; member(Variable, Integral) ), Used),
    sort(Used, Variables),
    '$linear_program'(Objective, Constraints, Variables, Integral, [Best, Found, Gains]),
    Optimum is Sign * Best,
    pairs_keys_values(Pairs, Variables, Found),
    ord_list_to_assoc(Pairs, Values),
    findall(Price, ( member(Gain, Gains), Price is Sign * Gain ), Each),
    pairs_keys_values(Prices, Names, Each).

objective(solved(Optimum, _, _), Optimum).
variable_value(solved(_, Values, _), Variable, Value) :-
    ( get_assoc(Variable, Values, Found) -> Value = Found ; Value = 0 ).
shadow_price(solved(_, _, Prices), Name, Price) :- memberchk(Name-Found, Prices), Price = Found.

assignment(Costs, Matrix) :-
    findall(1, member(_, Costs), Ones),
    transportation(Ones, Ones, Costs, Matrix).

% Every corner of this program is integral, so it needs no branching.
transportation(Supplies, Demands, Costs, Matrix) :-
    findall(Cost * x(I, J), ( nth1(I, Costs, Row), nth1(J, Row, Cost) ), Objective),
    findall(Sum = Amount,
            ( ( nth1(I, Supplies, Amount) ; nth1(J, Demands, Amount) ),
              findall(x(I, J), member(_ * x(I, J), Objective), Sum) ),
            Constraints),
    gen_state(Empty),
    foldl(constraint, Constraints, Empty, State),
    minimize(Objective, State, Solved),
    findall(Row, ( nth1(I, Supplies, _),
                   findall(Value, ( nth1(J, Demands, _), variable_value(Solved, x(I, J), Value) ),
                           Row) ),
            Matrix).
