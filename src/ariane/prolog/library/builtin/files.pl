% Built-in predicates on file names and the environment that programs seldom need.
:- module('$files',
          [ expand_file_name/2, expand_file_search_path/2, is_absolute_file_name/1,
            prolog_to_os_filename/2, read_link/3, same_file/2, setenv/2, unsetenv/1,
            wildcard_match/2, wildcard_match/3
          ]).
:- '$extension'(paths).

expand_file_name(Pattern, Names) :- '$expand_file_name'(Pattern, Names).

wildcard_match(Pattern, Text) :- '$wildcard_match'(Pattern, Text).
wildcard_match(Pattern, Text, Options) :-
    (   option(case_sensitive(false), Options)
    ->  string_lower(Pattern, Plain), string_lower(Text, Lower), wildcard_match(Plain, Lower)
    ;   wildcard_match(Pattern, Text)
    ).

% Alias(Name) is Name in each folder that user:file_search_path/2 gives for the alias.
expand_file_search_path(Specification, Path) :- expanded(Specification, [], Path).

expanded(Specification, Outer, Path) :-
    (   compound(Specification), Specification =.. [Alias, Name]
    ->  folder(Alias, Folder),
        \+ memberchk(Alias-Folder, Outer),
        expanded(Folder, [Alias-Folder|Outer], Directory),
        format(atom(Path), "~w/~w", [Directory, Name])
    ;   format(atom(Path), "~w", [Specification])
    ).

folder(library, Folder) :-
    current_predicate(user:library_directory/1),
    user:library_directory(Folder).
folder(Alias, Folder) :-
    current_predicate(user:file_search_path/2),
    user:file_search_path(Alias, Folder).

is_absolute_file_name(Name) :-
    (   compound(Name)
    ->  functor(Name, _, 1)
    ;   sub_atom(Name, 0, _, _, /)
    ->  true
    ;   current_prolog_flag(windows, true), sub_atom(Name, 1, _, _, :/)
    ).

prolog_to_os_filename(Ours, Theirs) :-
    ( current_prolog_flag(windows, true) -> Separator = (\) ; Separator = (/) ),
    (   nonvar(Ours)
    ->  atomic_list_concat(Parts, /, Ours), atomic_list_concat(Parts, Separator, Theirs)
    ;   atomic_list_concat(Parts, Separator, Theirs), atomic_list_concat(Parts, /, Ours)
    ).

same_file(This, That) :- '$real_path'(This, Path), '$real_path'(That, Path).
read_link(File, Link, Target) :- '$link_target'(File, Link), '$real_path'(File, Target).

setenv(Name, Value) :- '$set_variable'(Name, [Value]).
unsetenv(Name) :- '$set_variable'(Name, []).
