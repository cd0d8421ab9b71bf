% SWI-Prolog compiles calls of maplist/N and phrase/3 away when this is loaded. Ariane does not.
:- module(apply_macros, [expand_phrase/2, expand_phrase/4]).

expand_phrase(phrase(Body, List), Goal) :- expand_phrase(phrase(Body, List, []), Goal).
expand_phrase(phrase(Body, List, Rest), Goal) :-
    nonvar(Body),
    dcg_translate_rule((phrase --> Body), (phrase(Before, After) :- Translated)),
    Goal = (Before = List, After = Rest, Translated).

expand_phrase(Phrase, Position, Goal, Position) :- expand_phrase(Phrase, Goal).
