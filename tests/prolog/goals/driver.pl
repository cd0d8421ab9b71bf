% Runs each line of a file as a goal, and prints all that can be seen of it: its output, its first
% answers, whether the last leaves a choice point, and its error.
each_goal(File) :-
    set_prolog_flag(optimise_guards, false),
    read_file_to_string(File, Text, [encoding(utf8)]),
    split_string(Text, "\n", "", Lines),
    forall(( member(Line, Lines), Line \== "" ), show(Line)).

show(Line) :-
    format("?- ~w~n", [Line]),
    catch(answers(Line), Ball, caught(Ball)),
    format("~N").

answers(Line) :-
    term_string(Goal, Line, [variable_names(Names)]),
    forall(limit(12, ( call_cleanup(Goal, Last = last), ignore(Last = more) )), shown(Last-Names)).

caught(error(Formal, _)) :- !, shown(error(Formal)).
caught(Ball) :- shown(ball(Ball)).

shown(Term) :- copy_term(Term, Copy, Goals), numbervars(Copy-Goals, 0, _), format("~N~q~n", [Copy-Goals]).

% Each line as a term, in every way of writing it.
each_term(File) :-
    read_file_to_string(File, Text, [encoding(utf8)]),
    split_string(Text, "\n", "", Lines),
    forall(( member(Line, Lines), Line \== "" ), spell(Line)).

spell(Line) :-
    format("?- ~w~n", [Line]),
    catch(( term_string(Term, Line),
            format("~k~n", [Term]),
            numbervars(Term, 0, _),
            format("~w~n~q~n", [Term, Term]),
            forall(member(Depth, [0, 2, 3]),
                   write_term(Term, [spacing(next_argument), max_depth(Depth), priority(699), nl(true)])),
            nl
          ),
          Ball, caught(Ball)).
