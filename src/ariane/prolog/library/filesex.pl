% Copying files, and working on whole folders. Nothing here deletes through a symbolic link.
:- module(files_ex,
          [ chmod/2, copy_directory/2, copy_file/2, delete_directory_and_contents/1,
            delete_directory_contents/1, directory_file_path/3, directory_member/3, link_file/3,
            make_directory_path/1, relative_file_name/3, set_time_file/3
          ]).
:- '$extension'(paths).

copy_file(From, To) :- '$copy_file'(From, To).

link_file(Old, New, Kind) :-
    must_be(oneof([hard, symbolic]), Kind),
    ( Kind == hard -> '$hard_link'(Old, New) ; '$symbolic_link'(Old, New) ).

entry(Folder, Name, Path) :-
    directory_files(Folder, Names),
    member(Name, Names),
    \+ memberchk(Name, ['.', '..']),
    directory_file_path(Folder, Name, Path).

is_link(Path) :- read_link(Path, _, _).

make_directory_path(Folder) :-
    (   exists_directory(Folder)
    ->  true
    ;   file_directory_name(Folder, Parent), make_directory_path(Parent), make_directory(Folder)
    ).

copy_directory(From, To) :-
    findall(Path, directory_member(From, Path, [recursive(true)]), Paths),
    make_directory_path(To),
    forall(( member(Path, Paths), '$relative_path'(Path, From, Name),
             directory_file_path(To, Name, Copy) ),
           ( exists_directory(Path) -> make_directory_path(Copy) ; copy_file(Path, Copy) )).

delete_directory_and_contents(Path) :-
    (   is_link(Path)
    ->  delete_file(Path)
    ;   delete_directory_contents(Path), delete_directory(Path)
    ).

delete_directory_contents(Folder) :-
    ( atom_length(Folder, 0) -> existence_error(directory, Folder) ; true ),
    forall(entry(Folder, _, Path),
           ( exists_directory(Path) -> delete_directory_and_contents(Path) ; delete_file(Path) )).

directory_member(Folder, Path, Options) :- below(Folder, [], Options, Path).

% Around has the folders being walked, so that a link back to one of them is not followed.
below(Folder, Around, Options, Path) :-
    '$real_path'(Folder, Real),
    \+ memberchk(Real, Around),
    entry(Folder, Name, Entry),
    \+ ( option(hidden(false), Options), sub_atom(Name, 0, _, _, '.') ),
    (   \+ ( member(Option, Options), rules_out(Option, Name, Entry) ),
        Path = Entry
    ;   option(recursive(true), Options),
        exists_directory(Entry),
        \+ ( option(follow_links(false), Options), is_link(Entry) ),
        \+ ( option(exclude_directory(Pattern), Options), wildcard_match(Pattern, Name) ),
        below(Entry, [Real|Around], Options, Path)
    ).

rules_out(matches(Pattern), Name, _) :- \+ wildcard_match(Pattern, Name).
rules_out(exclude(Pattern), Name, _) :- wildcard_match(Pattern, Name).
rules_out(extensions(Wanted), Name, _) :-
    file_name_extension(_, Extension, Name),
    \+ memberchk(Extension, Wanted).
rules_out(file_type(directory), _, Path) :- \+ exists_directory(Path).
rules_out(file_type(prolog), Name, Path) :- rules_out(extensions([pl, prolog]), Name, Path).
rules_out(access(Mode), _, Path) :- \+ access_file(Path, Mode).

% Relative leads from the file Start to Path. A Start that ends in / is a folder.
relative_file_name(Path, Start, Relative) :-
    ( sub_atom(Start, _, _, 0, /) -> Folder = Start ; file_directory_name(Start, Folder) ),
    (   nonvar(Path)
    ->  '$relative_path'(Path, Folder, Relative)
    ;   directory_file_path(Folder, Relative, Joined), absolute_file_name(Joined, Path)
    ).

set_time_file(File, Old, New) :-
    '$file_status'(File, _, Read, Written),
    subset(Old, [access(Read), modified(Written), changed(Written)]),
    option(access(Access), New, Read),
    option(modified(Change), New, Written),
    maplist(stamp, [Access, Change], [ReadAt, WrittenAt]),
    '$set_file_times'(File, ReadAt, WrittenAt).

stamp(Time, Stamp) :- ( Time == now -> get_time(Stamp) ; Stamp = Time ).

% A mode is a number, or such as urw or x; after + or - it is added or taken away.
chmod(File, Change) :-
    '$file_status'(File, Old, _, _),
    (   Change = +Mode
    ->  bits(Mode, Bits), New is Old \/ Bits
    ;   Change = -Mode
    ->  bits(Mode, Bits), New is Old /\ \Bits
    ;   bits(Change, New)
    ),
    '$set_file_mode'(File, New).

bits(Mode, Mode) :- integer(Mode), !.
bits(This+That, Bits) :- !, bits(This, These), bits(That, Those), Bits is These \/ Those.
bits(Name, Bits) :- memberchk(Name-Bits, [suid-0o4000, sgid-0o2000, svtx-0o1000]), !.
bits(Mode, Bits) :-
    atom_chars(Mode, Letters),
    ( subset(Letters, [u, g, o, r, w, x]) -> true ; domain_error(file_mode, Mode) ),
    total([u-0o100, g-0o10, o-1], Letters, Who),
    total([r-4, w-2, x-1], Letters, What),
    ( Who =:= 0 -> Bits is 0o100 * What ; Bits is Who * What ).

total(Weights, Letters, Sum) :-
    aggregate_all(sum(Weight), ( member(Letter-Weight, Weights), memberchk(Letter, Letters) ), Sum).
