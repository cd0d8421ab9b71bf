% Atoms and strings. The primitives fail on a term that has no text of the kinds asked for:
% `atomic`, a `list` of codes or characters, `text` (an atom or such a list) or `any`. A string is
% of every kind.

atom_codes(Atom, Codes) :- '$convert'(Atom, atomic, atom, Codes, list, codes, atom_codes).
atom_chars(Atom, Chars) :- '$convert'(Atom, atomic, atom, Chars, list, chars, atom_chars).
atom_string(Atom, String) :- '$convert'(Atom, any, atom, String, any, string, atom_string).
string_codes(String, Codes) :- '$convert'(String, any, string, Codes, any, codes, string_codes).
string_chars(String, Chars) :- '$convert'(String, any, string, Chars, any, chars, string_chars).
string_to_atom(String, Atom) :- '$convert'(String, any, string, Atom, any, atom, string_to_atom).

% Two forms of one text. If both are given, only their texts must agree.
'$convert'(Left, LeftKinds, LeftForm, Right, RightKinds, RightForm, Name) :-
    (   var(Left)
    ->  ( '$text'(Right, RightKinds, LeftForm, Made) -> Left = Made ; '$no_text'(RightKinds, Right, Name/2) )
    ;   var(Right), '$text'(Left, LeftKinds, RightForm, Made)
    ->  Right = Made
    ;   '$text'(Left, LeftKinds, RightForm, Made)
    ->  '$agrees'(Right, RightKinds, RightForm, Made, Name)
    ;   LeftForm == atom
    ->  '$wrong'(atom, Left, Name/2)
    ;   '$no_text'(LeftKinds, Left, Name/2)
    ).

'$agrees'(Given, Kinds, Form, Made, Name) :-
    (   '$text'(Given, Kinds, Form, Same)
    ->  Same == Made
    ;   ground(Given), ( Kinds == list ; is_list(Given) )
    ->  '$no_text'(Kinds, Given, Name/2)
    ;   Given = Made
    ).

'$wrong'(Type, Term, Culprit) :-
    ( var(Term) -> Formal = instantiation_error ; Formal = type_error(Type, Term) ),
    throw(error(Formal, context(system:Culprit, _))).

% Raises the error for a term that has no text of those kinds.
'$no_text'(Kinds, Term, Culprit) :-
    (   var(Term)
    ->  '$wrong'(text, Term, Culprit)
    ;   Kinds == list
    ->  '$must_be_list'(Term, Culprit),
        ( Term = [First|_], atom(First), '$character'(First, _, _) -> Type = character ; Type = character_code ),
        '$check_items'(Term, Type, Culprit)
    ;   Term = [_|_], term_variables(Term, [Variable|_])
    ->  '$wrong'(text, Variable, Culprit)
    ;   '$wrong'(text, Term, Culprit)
    ).

'$must_be_list'(List, Culprit) :-
    '$skip_list'(_, List, Tail),
    ( Tail == [] -> true ; var(Tail) -> '$wrong'(list, Tail, Culprit) ; '$wrong'(list, List, Culprit) ).

'$check_items'([], _, _).
'$check_items'([Item|Items], Type, Culprit) :-
    ( '$is_item'(Type, Item) -> '$check_items'(Items, Type, Culprit) ; '$wrong'(Type, Item, Culprit) ).

'$is_item'(character, Item) :- atom(Item), '$character'(Item, _, _).
'$is_item'(character_code, Item) :- integer(Item), '$character'(Item, _, _).
'$is_item'(text, Item) :- '$text'(Item, atomic, length, _).

text_to_string(Text, String) :-
    (   '$text'(Text, text, string, Made)
    ->  ( var(String) -> String = Made ; '$text'(String, any, string, Made) )
    ;   '$no_text'(text, Text, text_to_string/2)
    ).

char_code(Char, Code) :-
    (   var(Char)
    ->  (   integer(Code), '$character'(Code, _, Made)
        ->  Char = Made
        ;   '$no_code'(Code)
        )
    ;   atom(Char), '$character'(Char, Own, _)
    ->  ( ( var(Code) ; '$is_item'(character_code, Code) ) -> Code = Own ; '$no_code'(Code) )
    ;   '$wrong'(character, Char, char_code/2)
    ).

'$no_code'(Code) :-
    ( integer(Code) -> '$wrong'(character_code, Code, char_code/2) ; '$wrong'(integer, Code, char_code/2) ).

atom_length(Text, Length) :- '$length'(Text, Length, atom_length).
string_length(Text, Length) :- '$length'(Text, Length, string_length).

'$length'(Text, Length, Name) :-
    (   '$text'(Text, any, length, Size)
    ->  ( var(Length) -> Length = Size ; integer(Length) -> Length = Size ; '$wrong'(integer, Length, Name/2) )
    ;   '$no_text'(any, Text, Name/2)
    ).

% Numbers.

number_codes(Number, Codes) :- '$spell'(Number, codes, Codes, number_codes).
number_chars(Number, Chars) :- '$spell'(Number, chars, Chars, number_chars).

'$spell'(Number, Form, List, Name) :-
    (   nonvar(Number), \+ number(Number)
    ->  '$wrong'(number, Number, Name/2)
    ;   nonvar(Number), \+ ground(List)
    ->  '$text'(Number, atomic, Form, List)
    ;   '$number_in'(List, list, Read)
    ->  Number = Read
    ;   '$text'(List, list, length, _)
    ->  '$error'(syntax_error(illegal_number), Name/2)
    ;   '$no_text'(list, List, Name/2)
    ).

% Layout may come before the number.
'$number_in'(Text, Kinds, Number) :-
    (   '$text'(Text, Kinds, number, Read)
    ->  Number = Read
    ;   '$text'(Text, Kinds, codes, [First|Codes]),
        '$unicode'(space, First),
        '$after_layout'(Codes, Rest),
        '$text'(Rest, list, number, Number)
    ).

'$after_layout'(Codes, Rest) :-
    ( Codes = [Code|More], '$unicode'(space, Code) -> '$after_layout'(More, Rest) ; Rest = Codes ).

atom_number(Atom, Number) :-
    (   ( atom(Atom) ; string(Atom) )
    ->  '$text'(Atom, atomic, number, Number)
    ;   nonvar(Atom)
    ->  '$wrong'(atom, Atom, atom_number/2)
    ;   number(Number)
    ->  '$text'(Number, atomic, atom, Atom)
    ;   '$wrong'(number, Number, atom_number/2)
    ).

number_string(Number, String) :-
    (   var(String)
    ->  ( number(Number) -> '$text'(Number, atomic, string, String) ; '$wrong'(number, Number, number_string/2) )
    ;   '$text'(String, any, length, _)
    ->  '$number_in'(String, any, Number)
    ;   '$no_text'(any, String, number_string/2)
    ).

name(Atomic, Codes) :-
    (   var(Atomic), '$text'(Codes, list, number, Number)
    ->  Atomic = Number
    ;   '$convert'(Atomic, atomic, atom, Codes, list, codes, name)
    ).

% Joining and splitting.

atom_concat(Front, Back, Whole) :- '$concat'(Front, Back, Whole, atom, atom_concat).
string_concat(Front, Back, Whole) :- '$concat'(Front, Back, Whole, string, string_concat).

'$concat'(Front, Back, Whole, Form, Name) :-
    (   var(Whole), '$join'([Front, Back], '', Form, Joined)
    ->  Whole = Joined
    ;   var(Back), '$text'(Front, atomic, length, Cut), '$text'(Whole, atomic, length, Size)
    ->  '$slice'(Whole, 0-Cut, string, Start),
        '$text'(Front, atomic, string, Start),
        Rest is Size - Cut,
        '$slice'(Whole, Cut-Rest, Form, Back)
    ;   '$atomic_or_var'(Front, Name),
        '$atomic_or_var'(Back, Name),
        ( '$text'(Whole, atomic, length, Size) -> true ; '$wrong'(atomic, Whole, Name/3) ),
        (   nonvar(Front)
        ->  '$sub_text'(Form, Whole, Size, 0, Cut, Rest, Front),
            '$sub_text'(Form, Whole, Size, Cut, Rest, 0, Back)
        ;   '$sub_text'(Form, Whole, Size, Cut, Rest, 0, Back),
            '$sub_text'(Form, Whole, Size, 0, Cut, Rest, Front)
        )
    ).

'$atomic_or_var'(Term, Name) :-
    (   ( var(Term) ; atomic(Term), Term \== [] )
    ->  true
    ;   Term == []
    ->  '$wrong'(atom, Term, Name/3)
    ;   '$wrong'(atomic, Term, Name/3)
    ).

atomic_list_concat(Parts, Atom) :-
    (   '$join'(Parts, '', atom, Joined)
    ->  Atom = Joined
    ;   '$must_be_list'(Parts, atomic_list_concat/2),
        '$check_items'(Parts, text, atomic_list_concat/2)
    ).

atomic_list_concat(Parts, Separator, Atom) :-
    Culprit = atomic_list_concat/3,
    (   '$join'(Parts, Separator, atom, Joined)
    ->  Atom = Joined
    ;   '$has_gap'(Parts), '$split'(Atom, Separator, Pieces)
    ->  Parts = Pieces
    ;   '$check_items'([Separator], text, Culprit),
        '$has_gap'(Parts)
    ->  '$check_items'([Atom], text, Culprit),
        '$error'(domain_error(non_empty_atom, Separator), Culprit)
    ;   '$must_be_list'(Parts, Culprit),
        '$check_items'(Parts, text, Culprit)
    ).

'$has_gap'(List) :-
    '$skip_list'(_, List, Tail),
    ( var(Tail) -> true ; Tail == [], '$member'(Item, List), var(Item) ).

normalize_space(Sink, Text) :-
    ( '$text'(Text, any, codes, Codes) -> true ; '$no_text'(any, Text, normalize_space/2) ),
    '$after_layout'(Codes, Start),
    '$single_spaces'(Start, Normal),
    format(Sink, "~s", [Normal]).

'$single_spaces'([], []).
'$single_spaces'([Code|Codes], Normal) :-
    (   '$unicode'(space, Code)
    ->  '$after_layout'(Codes, Rest),
        ( Rest == [] -> Normal = [] ; Normal = [32|More], '$single_spaces'(Rest, More) )
    ;   Normal = [Code|More],
        '$single_spaces'(Codes, More)
    ).

% Parts of a text.

sub_atom(Atom, Before, Length, After, Part) :-
    (   '$text'(Atom, atomic, length, Size)
    ->  '$check_sub_text'(Before, Length, After, Part, atom, sub_atom),
        '$sub_text'(atom, Atom, Size, Before, Length, After, Part)
    ;   '$wrong'(atom, Atom, sub_atom/5)
    ).

sub_string(Text, Before, Length, After, Part) :-
    (   compound(Text), '$text'(Text, list, string, String)
    ->  sub_string(String, Before, Length, After, Part)
    ;   '$text'(Text, any, length, Size)
    ->  '$check_sub_text'(Before, Length, After, Part, string, sub_string),
        '$sub_text'(string, Text, Size, Before, Length, After, Part)
    ;   '$wrong'(string, Text, sub_string/5)
    ).

'$check_sub_text'(Before, Length, After, Part, Type, Name) :-
    ( var(Before) -> true ; integer(Before), Before >= 0 -> true ; '$must_be'(nonneg, Before, Name/5) ),
    ( var(Length) -> true ; integer(Length), Length >= 0 -> true ; '$must_be'(nonneg, Length, Name/5) ),
    ( var(After) -> true ; integer(After), After >= 0 -> true ; '$must_be'(nonneg, After, Name/5) ),
    ( \+ compound(Part) -> true ; '$text'(Part, any, length, _) -> true ; '$wrong'(Type, Part, Name/5) ).

'$sub_text'(Form, Text, Size, Before, Length, After, Part) :-
    (   var(Part)
    ->  '$span'(Size, Before, Length, After),
        '$slice'(Text, Before-Length, Form, Part)
    ;   '$text'(Part, any, length, Length),
        (   var(Before), var(After)
        ->  '$find'(Text, Part, 0, First),
            '$occurrence'(Text, Part, First, Before),
            After is Size - Before - Length
        ;   '$span'(Size, Before, Length, After),
            '$slice'(Text, Before-Length, string, Same),
            '$text'(Part, any, string, Same)
        )
    ).

% The three numbers add up to Size. '$slice'/4 fails if one is negative.
'$span'(Size, Before, Length, After) :-
    (   nonvar(Before)
    ->  Left is Size - Before,
        ( nonvar(Length) -> true ; nonvar(After) -> Length is Left - After ; between(0, Left, Length) ),
        After is Left - Length
    ;   nonvar(Length), nonvar(After)
    ->  Before is Size - Length - After
    ;   ( nonvar(Length) -> Last is Size - Length ; nonvar(After) -> Last is Size - After ; Last = Size ),
        between(0, Last, Before),
        '$span'(Size, Before, Length, After)
    ).

% It looks ahead, so that the last occurrence leaves no choice point.
'$occurrence'(Text, Part, Found, Start) :-
    From is Found + 1,
    (   '$find'(Text, Part, From, Next)
    ->  ( Start = Found ; '$occurrence'(Text, Part, Next, Start) )
    ;   Start = Found
    ).

sub_atom_icasechk(Atom, Start, Part) :-
    downcase_atom(Atom, Whole),
    downcase_atom(Part, Wanted),
    once(sub_atom(Whole, Start, _, _, Wanted)).

string_code(Index, Text, Code) :-
    ( integer(Index), Index >= 0 -> true ; '$must_be'(nonneg, Index, string_code/3) ),
    ( atomic(Text) -> true ; '$text'(Text, any, length, _) -> true ; '$no_text'(any, Text, string_code/3) ),
    Start is Index - 1,
    '$slice'(Text, Start-1, codes, [Code]).

% Letter case.

upcase_atom(Text, Atom) :- '$recase'(Text, upper, atom, Atom, upcase_atom).
downcase_atom(Text, Atom) :- '$recase'(Text, lower, atom, Atom, downcase_atom).
string_upper(Text, String) :- '$recase'(Text, upper, string, String, string_upper).
string_lower(Text, String) :- '$recase'(Text, lower, string, String, string_lower).

'$recase'(Text, Case, Form, Result, Name) :-
    (   '$change_case'(Text, Case, Form, Changed)
    ->  ( var(Result) -> Result = Changed ; '$agrees'(Result, any, Form, Changed, Name) )
    ;   '$wrong'(atomic, Text, Name/2)
    ).
