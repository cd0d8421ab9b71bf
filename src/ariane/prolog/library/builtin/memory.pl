% Requests about memory. The stacks share one limit, and everything else looks after itself.
:- module('$memory',
          [ garbage_collect_clauses/0, prolog_stack_property/2, set_prolog_gc_thread/1,
            set_prolog_stack/2, trim_heap/0, trim_stacks/0
          ]).

% Old programs raise the limit of each stack in turn, so the shared limit is never lowered.
set_prolog_stack(Stack, Setting) :-
    must_be(atom, Stack),
    ( stack(Stack) -> true ; existence_error(stack, Stack) ),
    must_be(compound, Setting),
    (   Setting = limit(Size)
    ->  current_prolog_flag(stack_limit, Old),
        New is max(Old, min(integer(Size), 1 << 40)),
        set_prolog_flag(stack_limit, New)
    ;   true
    ).

prolog_stack_property(Stack, limit(Size)) :- stack(Stack), current_prolog_flag(stack_limit, Size).

stack(local).
stack(global).
stack(trail).

garbage_collect_clauses.
set_prolog_gc_thread(_).
trim_heap.
trim_stacks.
