% Text in base 64, in either direction.
:- module(base64,
          [ base64//1, base64/2, base64_encoded//2, base64_encoded/3, base64url//1, base64url/2
          ]).
:- '$extension'(digests).

base64(Plain, Encoded) :- base64_encoded(Plain, Encoded, [as(atom), encoding(iso_latin_1)]).
base64url(Plain, Encoded) :-
    base64_encoded(Plain, Encoded, [as(atom), charset(url), padding(false)]).

base64(Bytes) --> base64_encoded(Bytes, []).
base64url(Bytes) --> base64_encoded(Bytes, [charset(url), padding(false)]).

base64_encoded(Plain, Encoded, Options) :-
    option(encoding(Encoding), Options, utf8),
    option(as(Type), Options, string),
    (   nonvar(Plain)
    ->  string_bytes(Plain, Bytes, Encoding),
        base64_encoded(Bytes, Options, Codes, []),
        Sink =.. [Type, Encoded]
    ;   string_codes(Encoded, Digits), base64_encoded(Bytes, Options, Digits, []),
        string_bytes(Codes, Bytes, Encoding), Sink =.. [Type, Plain]
    ),
    format(Sink, "~s", [Codes]).

base64_encoded(Bytes, Options, Codes, Rest) :-
    ( option(charset(url), Options) -> Last = `-_` ; Last = `+/` ),
    (   nonvar(Bytes)
    ->  '$to_base64'(Bytes, Last, Digits),
        length(Digits, Length),
        ( option(padding(false), Options) -> Missing = 0 ; Missing is -Length mod 4 ),
        format(codes(Codes, Rest), "~s~*c", [Digits, Missing, 0'=])
    ;   '$from_base64'(Codes, Last, Bytes), Rest = []
    ).
