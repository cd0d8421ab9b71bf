% Running grammar rules.
:- meta_predicate([call_dcg(:, ?, ?), phrase(:, ?), phrase(:, ?, ?)]).

phrase(Body, List) :- phrase(Body, List, []).

phrase(Body, List, Rest) :-
    '$must_start_list'(List),
    '$must_start_list'(Rest),
    call_dcg(Body, List, Rest).

'$must_start_list'(Term) :-
    (   ( var(Term) ; Term == [] ; Term = [_|_] )
    ->  true
    ;   type_error(list, Term)
    ).

call_dcg(Qualified, Before, After) :-
    strip_module(Qualified, Module, Body),
    (   var(Body)
    ->  instantiation_error(Body)
    ;   is_list(Body)
    ->  append(Body, After, Before)
    ;   callable(Body), \+ '$is_grammar_control'(Body)
    ->  call(Module:Body, Before, After)
    ;   '$grammar_body'(Body, Start, End, Goal),
        Start = Before,
        End = After,
        call(Module:Goal)
    ).

'$is_grammar_control'((_, _)).
'$is_grammar_control'((_ ; _)).
'$is_grammar_control'((_ | _)).
'$is_grammar_control'((_ -> _)).
'$is_grammar_control'((_ *-> _)).
'$is_grammar_control'(\+ _).
'$is_grammar_control'({_}).
'$is_grammar_control'({}).
'$is_grammar_control'([_|_]).
'$is_grammar_control'(!).
