% Regular expressions: a text, Text/Flags, or what re_compile/3 gives.
:- module(pcre,
          [ re_compile/3, re_config/1, re_flush/0, re_foldl/6, re_match/2, re_match/3,
            re_matchsub/3,
            re_matchsub/4, re_replace/4, re_replace/5, re_split/3, re_split/4
          ]).
:- meta_predicate re_foldl(3, +, +, ?, ?, +).
:- '$extension'(regular_expressions).

re_config(unicode(true)).
re_flush.

re_compile(Pattern, Regex, Options) :-
    regex(Pattern, Options, Regex),
    ignore(matched(Regex, "", [], _)).

% regex(Text, Letters, TypeOfCaptures)
regex(regex(Text, Letters, Type), _, regex(Text, Letters, Type)) :- nonvar(Text), !.
regex(Pattern, Options, regex(Text, Letters, Type)) :-
    ( Pattern = Text/Flags -> atom_chars(Flags, Own) ; Text = Pattern, Own = [] ),
    (   member(Flag, Own), \+ memberchk(Flag, [i, m, s, x, g, a, r, t, n])
    ->  existence_error(re_flag, Flag)
    ;   option(greedy(false), Options)
    ->  throw(error(domain_error(re_option, greedy(false)), context(_, 'not supported by ariane')))
    ;   true
    ),
    findall(Letter, ( member(Letter-Option, [ i-caseless(true), m-multiline(true), s-dotall(true),
                                              x-extended(true), u-ucp(true) ]),
                      option(Option, Options) ), Letters, Own),
    (   member(Letter, Own), memberchk(Letter-Type, [a-atom, r-range, t-term, n-name])
    ->  true
    ;   option(capture_type(Type), Options, string)
    ).

matched(regex(Text, Own, _), String, Options, Groups) :-
    option(start(Start), Options, 0),
    ( option(anchored(true), Options) -> Letters = ['A'|Own] ; Letters = Own ),
    '$regex_match'(Text, Letters, String, Start, Groups).

re_match(Pattern, String) :- re_match(Pattern, String, []).
re_match(Pattern, String, Options) :-
    regex(Pattern, Options, Regex),
    matched(Regex, String, Options, _),
    !.

re_matchsub(Pattern, String, Dict) :- re_matchsub(Pattern, String, Dict, []).
re_matchsub(Pattern, Text, Dict, Options) :-
    regex(Pattern, Options, Regex),
    text_to_string(Text, String),
    matched(Regex, String, Options, Groups),
    !,
    captures(Regex, String, Groups, Dict).

re_foldl(Goal, Pattern, Text, First, Last, Options) :-
    regex(Pattern, Options, Regex),
    text_to_string(Text, String),
    findall(Groups, matched(Regex, String, Options, Groups), Matches),
    maplist(captures(Regex, String), Matches, Dicts),
    foldl(Goal, Dicts, First, Last).

captures(regex(_, _, Type), String, Groups, Dict) :-
    maplist(capture(Type, String), Groups, Pairs),
    dict_pairs(Dict, re_match, Pairs).

% A name such as year_I says the type of its capture.
capture(Usual, String, group(Label, Start, Length), Key-Value) :-
    (   atom(Label),
        member(Suffix-Type,
               ['_S'-string, '_A'-atom, '_I'-term, '_F'-term, '_N'-term, '_T'-term, '_R'-range]),
        atom_concat(Key, Suffix, Label)
    ->  true
    ;   Key = Label, Type = Usual
    ),
    part(Type, String, Start-Length, Value).

part(range, _, Range, Range).
part(string, String, Start-Length, Part) :- sub_string(String, Start, Length, _, Part).
part(atom, String, Start-Length, Part) :- sub_atom(String, Start, Length, _, Part).
part(term, String, Range, Term) :- part(string, String, Range, Text), term_string(Term, Text).
part(name, String, Range, Value) :-
    part(string, String, Range, Text),
    string_codes(Text, Codes),
    name(Value, Codes).

re_split(Pattern, String, Parts) :- re_split(Pattern, String, Parts, []).
re_split(Pattern, Text, Parts, Options) :-
    regex(Pattern, Options, Regex),
    text_to_string(Text, String),
    findall(Groups, matched(Regex, String, Options, Groups), Matches),
    arg(3, Regex, Type),
    pieces(Matches, 0, Type, String, whole_match(Type), Parts).

whole_match(Type, String, [group(_, Start, Length)|_], Part) :-
    part(Type, String, Start-Length, Part).

% What lies between the matches, in turn with what Replace makes of each.
pieces([], From, Type, String, _, [Last]) :-
    string_length(String, End),
    Length is End - From,
    part(Type, String, From-Length, Last).
pieces([Groups|Matches], From, Type, String, Replace, [Gap, Piece|Pieces]) :-
    Groups = [group(_, Start, Length)|_],
    Skipped is Start - From,
    part(Type, String, From-Skipped, Gap),
    call(Replace, String, Groups, Piece),
    Next is Start + Length,
    pieces(Matches, Next, Type, String, Replace, Pieces).

re_replace(Pattern, With, String, New) :- re_replace(Pattern, With, String, New, []).
re_replace(Pattern, With, Text, New, Options) :-
    regex(Pattern, Options, Regex),
    Regex = regex(_, Letters, Type),
    text_to_string(Text, String),
    ( memberchk(g, Letters) -> Most = infinite ; Most = 1 ),
    findall(Groups, limit(Most, matched(Regex, String, Options, Groups)), Matches),
    re_split("\\$\\$|\\\\\\\\|[$\\\\](\\d+|[A-Za-z]\\w*|\\{\\w+\\})", With, Template),
    pieces(Matches, 0, string, String, filled(Template), Pieces),
    ( Type == atom -> atomic_list_concat(Pieces, New) ; atomics_to_string(Pieces, New) ).

filled([Plain], _, _, Plain) :- !.
filled([Plain, Reference|Template], String, Groups, Text) :-
    (   memberchk(Reference-Value, ["$$"-"$", "\\\\"-"\\"])
    ->  true
    ;   split_string(Reference, "", "$\\{}", [Name]),
        string_codes(Name, Codes),
        name(Key, Codes),
        maplist(capture(string, String), Groups, Pairs),
        ( memberchk(Key-Value, Pairs) -> true ; existence_error(key, Key, Pairs) )
    ),
    filled(Template, String, Groups, Rest),
    format(string(Text), "~w~w~w", [Plain, Value, Rest]).
