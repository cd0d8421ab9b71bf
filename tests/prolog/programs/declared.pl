% Libraries that work through declarations.
:- use_module(library(record)).
:- record point(x:integer=0, y:integer=0), box(corner, label=none).

opt_type(v, verbose, boolean).
opt_type(verbose, verbose, boolean).
opt_type(n, count, nonneg).
opt_type(max_count, count, nonneg).
opt_type(mode, mode, oneof([a, b])).

:- dynamic user:file_search_path/2.
:- prolog_load_context(directory, Here), assertz(user:file_search_path(here, Here)).

show(Goal) :- catch(( Goal -> print(Goal) ; print(no) ), error(Formal, _), print(Formal)), nl.

main :-
    make_point([y(2)], Point),
    forall(member(Goal,
                  [ default_box(_), point_y(Point, _), set_x_of_point(5, Point, _),
                    set_x_of_point(a, Point, _),
                    make_point([x(1), z(2)], _, _),
                    make_point([z(2)], _),
                    point_data(y, Point, _), set_point_fields([x(3), y(4)], Point, _),
                    set_point_field(x(7), Point, _), is_point(Point), is_point(point(a, 1)),
                    set_y_of_point(9, point(1, 2)), current_record(box, _),
                    argv_options(['-vn3', x, '--max-count', '4', '--no-verbose', '--mode=a', --,
                                  '-v'], _, _),
                    argv_options([x, '-v'], _, _, [options_after_arguments(false)]),
                    absolute_file_name(here(declared), _, [file_type(prolog), access(read)]),
                    exists_source(here(declared)), exists_source(here(absent)),
                    source_file(main, _)
                  ]),
           show(Goal)).
