% What a program with one thread can do with threads: name itself, lock, and queue messages.
:- module('$threads',
          [ is_thread/1, message_queue_create/1, message_queue_create/2, message_queue_destroy/1,
            message_queue_property/2, mutex_create/1, mutex_create/2, mutex_destroy/1, mutex_lock/1,
            mutex_property/2, mutex_trylock/1, mutex_unlock/1, mutex_unlock_all/0, sig_atomic/1,
            thread_get_message/1, thread_get_message/2, thread_get_message/3,
            thread_initialization/1, thread_peek_message/1, thread_peek_message/2,
            thread_property/2, thread_self/1, thread_send_message/2, thread_send_message/3,
            thread_statistics/3, with_mutex/2
          ]).
:- meta_predicate sig_atomic(0), thread_initialization(0), with_mutex(+, 0).
:- dynamic mutex/2, queue/1, message/2.

thread_self(main).
is_thread(Thread) :- ( Thread == main -> true ; Thread == 1 ).

thread_property(Thread, Property) :-
    ( var(Thread) -> Thread = main ; must_be_thread(Thread) ),
    one_of([id(1), alias(main), status(running), detached(false), debug(true), engine(false)],
           Property).

thread_statistics(Thread, Key, Value) :- must_be_thread(Thread), statistics(Key, Value).
thread_initialization(Goal) :- once(Goal).
sig_atomic(Goal) :- once(Goal).

must_be_thread(Thread) :- ( is_thread(Thread) -> true ; existence_error(thread, Thread) ).

one_of(Properties, Property) :-
    ( var(Property) -> member(Property, Properties) ; memberchk(Property, Properties) ).

% Gives a name to a new mutex or queue, unless the program has chosen one.
name_new(Kind, Name, Taken) :-
    (   var(Name)
    ->  flag('$threads', Number, Number + 1),
        format(atom(Name), "<~w>(~d)", [Kind, Number])
    ;   must_be(atom, Name),
        ( call(Taken) -> permission_error(create, Kind, Name) ; true )
    ).

% mutex(Name, TimesLocked)
mutex_create(Mutex) :- name_new(mutex, Mutex, mutex(Mutex, _)), assertz(mutex(Mutex, 0)).
mutex_create(Mutex, Options) :- ignore(option(alias(Mutex), Options)), mutex_create(Mutex).
mutex_destroy(Mutex) :- times_locked(Mutex, _), retractall(mutex(Mutex, _)).

mutex_lock(Mutex) :-
    must_be(atom, Mutex),
    ( retract(mutex(Mutex, Before)) -> Times is Before + 1 ; Times = 1 ),
    assertz(mutex(Mutex, Times)).

mutex_trylock(Mutex) :- mutex_lock(Mutex).

mutex_unlock(Mutex) :-
    times_locked(Mutex, Before),
    ( Before > 0 -> Times is Before - 1 ; permission_error(unlock, mutex, Mutex) ),
    retractall(mutex(Mutex, _)),
    assertz(mutex(Mutex, Times)).

mutex_unlock_all :- forall(retract(mutex(Mutex, _)), assertz(mutex(Mutex, 0))).

mutex_property(Mutex, status(Status)) :-
    ( var(Mutex) -> mutex(Mutex, Times) ; times_locked(Mutex, Times) ),
    ( Times =:= 0 -> Status = unlocked ; Status = locked(main, Times) ).

times_locked(Mutex, Times) :-
    must_be(nonvar, Mutex),
    ( mutex(Mutex, Found) -> Times = Found ; existence_error(mutex, Mutex) ).

with_mutex(_, Goal) :- once(Goal).

queue(main).

message_queue_create(Queue) :- name_new(message_queue, Queue, queue(Queue)), assertz(queue(Queue)).
message_queue_create(Queue, Options) :-
    ignore(option(alias(Queue), Options)),
    message_queue_create(Queue).

message_queue_destroy(Queue) :-
    must_be_queue(Queue),
    retractall(queue(Queue)),
    retractall(message(Queue, _)).

message_queue_property(Queue, size(Size)) :-
    ( var(Queue) -> queue(Queue) ; must_be_queue(Queue) ),
    aggregate_all(count, message(Queue, _), Size).

must_be_queue(Queue) :-
    must_be(nonvar, Queue),
    ( queue(Queue) -> true ; existence_error(message_queue, Queue) ).

thread_send_message(Queue, Message) :- must_be_queue(Queue), assertz(message(Queue, Message)).
thread_send_message(Queue, Message, _) :- thread_send_message(Queue, Message).

thread_peek_message(Message) :- thread_peek_message(main, Message).
thread_peek_message(Queue, Message) :- must_be_queue(Queue), once(message(Queue, Message)).

thread_get_message(Message) :- thread_get_message(main, Message).
thread_get_message(Queue, Message) :- thread_get_message(Queue, Message, []).
thread_get_message(Queue, Message, Options) :-
    must_be_queue(Queue),
    (   retract(message(Queue, Message))
    ->  true
    ;   \+ option(timeout(_), Options),
        \+ option(deadline(_), Options),
        throw(error(permission_error(wait, message_queue, Queue),
                    context(_, 'no message can come: other threads are not supported by ariane')))
    ).
