% MD5 digests, in hexadecimal.
:- module(md5, [md5_hash/3]).
:- '$extension'(digests).

md5_hash(Text, Digest, Options) :-
    option(encoding(Encoding), Options, utf8),
    string_bytes(Text, Bytes, Encoding),
    '$digest'(md5, Bytes, Hash),
    hash_atom(Hash, Digest).
