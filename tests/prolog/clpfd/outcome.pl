% Runs queries alike in ariane and in SWI-Prolog, and words what they gave.

:- use_module(library(clpfd)).

% Reads queries from standard input, and writes a line for each.
main :-
    read_line_to_string(user_input, Text),
    (   Text == end_of_file
    ->  true
    ;   outcome(Text, Line), writeln(Line), main
    ).

% The first answers, each with its residual goals. Variables named _Like _This are left out.
outcome(Text, Line) :-
    term_string(Goal, Text, [variable_names(Names)]),
    exclude(is_hidden, Names, Shown),
    catch(findall(Answer, ( limit(3000, Goal), answer(Shown, Answer) ), Outcome),
          error(Formal, _),
          ( copy_term_nat(Formal, Outcome), numbervars(Outcome, 0, _) )),
    format(atom(Line), "~W", [Outcome, [quoted(true), numbervars(true)]]).

is_hidden(Name = _) :- sub_atom(Name, 0, 1, _, '_').

answer(Names, Answer) :-
    copy_term(Names, Copy, Qualified),
    name_variables(Copy, Bindings),
    maplist(unqualified, Qualified, Goals),
    append(Bindings, Goals, Answer),
    numbervars(Answer, 26, _).

name_variables([], []).
name_variables([Name = Value|Names], Bindings) :-
    (   var(Value)
    ->  Value = '$VAR'(Name), Bindings = Rest
    ;   Bindings = ['$VAR'(Name) = Value|Rest]
    ),
    name_variables(Names, Rest).

unqualified(Qualified, Goal) :- strip_module(Qualified, _, Goal).
