% Calling Python, with the interface of SWI-Prolog's library(janus).
:- module('$python',
          [ py_call/1, py_call/2, py_call/3, py_iter/2, py_iter/3, py_func/3, py_func/4,
            py_dot/3, py_dot/4, py_setattr/3, py_hasattr/2, py_type/2, py_isinstance/2,
            py_object_dir/2, py_object_dict/2, py_is_object/1, py_free/1,
            py_module/2, py_module_exists/1, py_lib_dirs/1, py_add_lib_dir/1, py_add_lib_dir/2,
            py_with_gil/1, py_version/0, py_pp/1, py_pp/2, py_pp/3
          ]).
:- '$extension'(janus).
:- meta_predicate py_with_gil(0).

py_call(Call) :- '$py_call'(Call).
py_call(Call, Result) :- '$py_call'(Call, [], Result).
py_call(Call, Result, Options) :- '$py_call'(Call, Options, Result).

py_iter(Call, Item) :- '$py_iter'(Call, [], Item).
py_iter(Call, Item, Options) :- '$py_iter'(Call, Options, Item).

py_func(Module, Function, Result) :- py_call(Module:Function, Result).
py_func(Module, Function, Result, Options) :- py_call(Module:Function, Result, Options).
py_dot(Object, Member, Result) :- py_call(Object:Member, Result).
py_dot(Object, Member, Result, Options) :- py_call(Object:Member, Result, Options).

py_setattr(Target, Name, Value) :- py_call(setattr(eval(Target), Name, Value)).

py_hasattr(Target, Name) :-
    (   var(Name)
    ->  py_iter(dir(eval(Target)), Name)
    ;   py_call(hasattr(eval(Target), Name), @(true))
    ).

py_type(Value, Name) :- py_call(type(Value):'__name__', Name).

py_isinstance(Value, Class) :-
    ( atom(Class) -> Named = builtins:Class ; Named = Class ),
    py_call(isinstance(Value, eval(Named)), @(true)).

py_object_dir(Target, Names) :- py_call(dir(eval(Target)), Names).
py_object_dict(Target, Dict) :- py_call(Target:'__dict__', Dict).

py_is_object(Term) :-
    blob(Term, py_object),
    '$py_check'(Term).

py_free(Object) :-
    must_be(nonvar, Object),
    ( py_is_object(Object) -> '$py_free'(Object) ; type_error(py_object, Object) ).

py_module(Name, Source) :-
    py_call(types:'ModuleType'(Name), Module),
    py_call(exec(string(Source), eval(Module:'__dict__'))),
    py_call(sys:modules:'__setitem__'(Name, Module)).

py_module_exists(Name) :-
    (   py_call(sys:modules:'__contains__'(Name), @(true))
    ->  true
    ;   py_call('importlib.util':find_spec(Name), Found),
        Found \== @(none)
    ).

py_lib_dirs(Folders) :- py_call(sys:path, Folders).

py_add_lib_dir(Folder) :- py_add_lib_dir(Folder, last).

py_add_lib_dir(Given, Where) :-
    must_be(oneof([first, last]), Where),
    ( prolog_load_context(directory, Here) -> Options = [relative_to(Here)] ; Options = [] ),
    absolute_file_name(Given, Folder, Options),
    (   py_lib_dirs(Known), memberchk(Folder, Known)
    ->  true
    ;   Where == first
    ->  py_call(sys:path:insert(0, Folder))
    ;   py_call(sys:path:append(Folder))
    ).

py_with_gil(Goal) :- once(Goal).

py_version :-
    py_call(sys:version, Version),
    print_message(informational, format("Python ~w", [Version])).

py_pp(Value) :- py_pp(Value, []).
py_pp(Value, Options) :- current_output(Stream), py_pp(Stream, Value, Options).

py_pp(Stream, Value, Options) :-
    select_option(nl(EndsLine), Options, Others, true),
    findall(Name=Setting, ( member(Option, Others), keyword(Option, Name, Setting) ), Keywords),
    Call =.. [pformat, Value|Keywords],
    py_call(pprint:Call, Text),
    write(Stream, Text),
    ( EndsLine == true -> nl(Stream) ; true ).

keyword(Option, Name, Setting) :-
    Option =.. [Name, Given],
    ( memberchk(Given, [true, false]) -> Setting = @(Given) ; Setting = Given ).
