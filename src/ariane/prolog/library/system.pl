% SWI-Prolog's ways to hide predicates from its debugger. Ariane's tracer shows them all the same.
:- module(swi_system_utilities,
          [ lock_predicate/1, system_mode/1, system_module/0, unlock_predicate/1
          ]).

system_mode(Mode) :- must_be(oneof([on, off]), Mode).
system_module.
lock_predicate(_).
unlock_predicate(_).
