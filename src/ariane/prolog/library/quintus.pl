% Names from Quintus and SICStus Prolog.
:- module(quintus,
          [ abs/2, acos/2, asin/2, atan/2, atan2/3, atom_char/2, ceiling/2, compile/1, cos/2,
            current_stream/3, date/1, floor/2, genarg/3, log/2, log10/2, midstring/3, midstring/4,
            midstring/5, midstring/6, mode/1, no_style_check/1, on_exception/3, otherwise/0, pow/3,
            prolog_flag/2, raise_exception/1, round/2, sign/2, simple/1, sin/2, skip_line/0,
            skip_line/1, sqrt/2, stream_position/3, tan/2, unix/1
          ]).
:- meta_predicate compile(:), on_exception(?, 0, 0).

abs(X, Y) :- Y is abs(X).
acos(X, Y) :- Y is acos(X).
asin(X, Y) :- Y is asin(X).
atan(X, Y) :- Y is atan(X).
ceiling(X, Y) :- Y is ceiling(X).
cos(X, Y) :- Y is cos(X).
floor(X, Y) :- Y is floor(X).
log(X, Y) :- Y is log(X).
log10(X, Y) :- Y is log10(X).
round(X, Y) :- Y is round(X).
sign(X, Y) :- Y is sign(X).
sin(X, Y) :- Y is sin(X).
sqrt(X, Y) :- Y is sqrt(X).
tan(X, Y) :- Y is tan(X).
atan2(Y, X, Angle) :- Angle is atan2(Y, X).
pow(Base, Exponent, Power) :- Power is Base ** Exponent.

atom_char(Char, Code) :- char_code(Char, Code).
genarg(Index, Term, Argument) :- arg(Index, Term, Argument).
simple(Term) :- \+ compound(Term).

% Whole is Front, Middle and Back; Fringes is Front and Back.
midstring(Whole, Middle, Fringes) :- midstring(Whole, Middle, Fringes, _, _, _).
midstring(Whole, Middle, Fringes, Before) :- midstring(Whole, Middle, Fringes, Before, _, _).
midstring(Whole, Middle, Fringes, Before, Length) :-
    midstring(Whole, Middle, Fringes, Before, Length, _).
midstring(Whole, Middle, Fringes, Before, Length, After) :-
    (   nonvar(Whole)
    ->  sub_atom(Whole, Before, Length, After, Middle),
        sub_atom(Whole, 0, Before, _, Front),
        sub_atom(Whole, _, After, 0, Back),
        atom_concat(Front, Back, Fringes)
    ;   sub_atom(Fringes, 0, Before, After, Front),
        sub_atom(Fringes, Before, After, 0, Back),
        atom_length(Middle, Length),
        atomic_list_concat([Front, Middle, Back], Whole)
    ).

raise_exception(Ball) :- throw(Ball).
on_exception(Ball, Goal, Recovery) :- catch(Goal, Ball, Recovery).

compile(Files) :- consult(Files).
prolog_flag(Flag, Value) :- current_prolog_flag(Flag, Value).

% Modes are for the reader: nothing checks them.
mode(_).

no_style_check(single_var) :- style_check(-singleton).
no_style_check(discontiguous) :- style_check(-discontiguous).
no_style_check(multiple).
no_style_check(all) :- style_check([-singleton, -discontiguous]).

date(Date) :- get_time(Now), stamp_date_time(Now, Full, local), date_time_value(date, Full, Date).

skip_line :- skip(0'\n).
skip_line(Stream) :- skip(Stream, 0'\n).

current_stream(Name, Mode, Stream) :-
    stream_property(Stream, mode(Mode)),
    once(( stream_property(Stream, file_name(Name)) ; stream_property(Stream, file_no(Name))
         ; Name = [] )).

stream_position(Stream, Old, New) :-
    stream_property(Stream, position(Old)),
    ( Old == New -> true ; set_stream_position(Stream, New) ).

unix(Request) :- must_be(nonvar, Request), system_request(Request).

system_request(argv(Words)) :-
    current_prolog_flag(os_argv, Atoms),
    maplist(as_number, Atoms, Words).
system_request(args(Words)) :- current_prolog_flag(os_argv, Words).
system_request(access(File, 0)) :- access_file(File, read).
system_request(cd) :- system_request(cd(~)).
system_request(cd(Name)) :- expand_file_name(Name, [Folder|_]), working_directory(_, Folder).
system_request(shell) :- shell.
system_request(shell(Command)) :- shell(Command).
system_request(system(Command)) :- shell(Command).

as_number(Atom, Word) :- ( atom_number(Atom, Number) -> Word = Number ; Word = Atom ).
