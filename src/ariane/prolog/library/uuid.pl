% Random identifiers (version 4).
:- module(uuid, [uuid/1, uuid/2, uuid_property/2]).
:- '$extension'(digests).

uuid(Identifier) :- '$uuid'(Identifier).

uuid(Identifier, Options) :-
    option(version(Version), Options, 4),
    (   Version == 4
    ->  uuid(Text)
    ;   throw(error(domain_error(uuid_version, Version),
                    context(uuid/2, 'not supported by ariane')))
    ),
    (   option(format(integer), Options)
    ->  atomic_list_concat(Groups, -, Text),
        atomic_list_concat(['0x'|Groups], Digits),
        atom_number(Digits, Identifier)
    ;   Identifier = Text
    ).

uuid_property(Identifier, version(Version)) :-
    sub_atom(Identifier, 14, 1, _, Digit),
    atom_number(Digit, Version).
