% SHA digests, as lists of bytes.
:- module(crypto_hash,
          [ file_sha1/2, hash_atom/2, hmac_sha/4, sha_hash/3, sha_hash_ctx/4, sha_new_ctx/2
          ]).
:- '$extension'(digests).

sha_hash(Text, Hash, Options) :- sha_new_ctx(Start, Options), sha_hash_ctx(Start, Text, _, Hash).

sha_new_ctx(sha(Algorithm, Encoding, ""), Options) :-
    option(algorithm(Algorithm), Options, sha1),
    option(encoding(Encoding), Options, utf8).

sha_hash_ctx(sha(Algorithm, Encoding, Old), Text, sha(Algorithm, Encoding, New), Hash) :-
    text_to_string(Text, Added),
    string_concat(Old, Added, New),
    string_bytes(New, Bytes, Encoding),
    '$digest'(Algorithm, Bytes, Hash).

hmac_sha(Key, Text, Hash, Options) :-
    option(algorithm(Algorithm), Options, sha1),
    '$keyed_digest'(Algorithm, Key, Text, Hash).

file_sha1(File, Digest) :-
    read_file_to_string(File, Bytes, [type(binary)]),
    '$digest'(sha1, Bytes, Hash),
    hash_atom(Hash, Digest).

hash_atom(Hash, Digest) :-
    with_output_to(atom(Digest), forall(member(Byte, Hash), format("~|~`0t~16r~2+", [Byte]))).
