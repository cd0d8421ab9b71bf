% The finite-domain library that came before library(clpfd), as a layer over that.
:- module(bounds,
          [ (#<=>)/2, (#=>)/2, (#<=)/2, check/1, (in)/2,
            op(760, yfx, #<=>), op(750, xfy, #=>), op(750, yfx, #<=), op(740, yfx, #\/),
            op(730, yfx, #\),
            op(720, yfx, #/\),
            op(710, fy, #\),
            op(700, xfx, #>),
            op(700, xfx, #<),
            op(700, xfx, #>=), op(700, xfx, #=<), op(700, xfx, #=), op(700, xfx, #\=),
            op(700, xfx, in), op(550, xfx, ..)
          ]).
:- reexport(library(clpfd),
            [ (#/\)/2, (#<)/2, (#=)/2, (#=<)/2, (#>)/2, (#>=)/2, (#\)/1, (#\)/2, (#\/)/2, (#\=)/2,
              all_different/1,
              indomain/1,
              label/1,
              labeling/2,
              lex_chain/1,
              serialized/2,
              sum/3,
              tuples_in/2
            ]).

Variables in Low..High :-
    Least is Low,
    Most is High,
    ( is_list(Variables) -> clpfd:ins(Variables, Least..Most) ; clpfd:in(Variables, Least..Most) ).

This #<=> That :- post(This #<=> That).
This #=> That :- post(This #=> That).
This #<= That :- post(This #<= That).

post(Old) :- respelt(Old, New), call(clpfd:New).

respelt(Old, New) :-
    (   compound(Old),
        compound_name_arguments(Old, Name, Olds)
    ->  (   memberchk(Name-Modern, [(#<=>)-'#<==>', (#=>)-'#==>', (#<=)-'#<=='])
        ->  true
        ;   Modern = Name
        ),
        maplist(respelt, Olds, News),
        compound_name_arguments(New, Modern, News)
    ;   New = Old
    ).

check(Variable) :- clpfd:fd_var(Variable).
