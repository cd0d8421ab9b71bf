% Directed graphs as sorted lists of Vertex-Successors, where Successors is an ordered set.
:- module(ugraphs,
          [ add_edges/3, add_vertices/3, complement/2, compose/3, connect_ugraph/3, del_edges/3,
            del_vertices/3, edges/2, neighbors/3, neighbours/3, reachable/3, top_sort/2,
            top_sort/3, transitive_closure/2, transpose_ugraph/2, ugraph_union/3, vertices/2,
            vertices_edges_to_ugraph/3
          ]).

vertices(Graph, Vertices) :- pairs_keys(Graph, Vertices).

edges(Graph, Edges) :- foldl(edges_from, Graph, Edges, []).

edges_from(From-Successors) --> foldl(edge(From), Successors).
edge(From, To) --> [From-To].

vertices_edges_to_ugraph(Given, Edges, Graph) :-
    sort(Edges, Sorted),
    pairs_keys_values(Sorted, Froms, Tos),
    ord_union([Given, Froms, Tos], Vertices),
    group_pairs_by_key(Sorted, Groups),
    rows(Vertices, Groups, Graph).

rows([], _, []).
rows([Vertex|Vertices], Groups, [Vertex-Successors|Rows]) :-
    (   Groups = [From-Tos|Rest], From == Vertex
    ->  Successors = Tos, rows(Vertices, Rest, Rows)
    ;   Successors = [], rows(Vertices, Groups, Rows)
    ).

ugraph_union([], Graph, Graph) :- !.
ugraph_union(Graph, [], Graph) :- !.
ugraph_union([V-Vs|Left], [W-Ws|Right], [Row|Rows]) :-
    (   V @< W
    ->  Row = V-Vs, ugraph_union(Left, [W-Ws|Right], Rows)
    ;   V @> W
    ->  Row = W-Ws, ugraph_union([V-Vs|Left], Right, Rows)
    ;   ord_union(Vs, Ws, Both), Row = V-Both, ugraph_union(Left, Right, Rows)
    ).

add_vertices(Old, Vertices, New) :-
    vertices_edges_to_ugraph(Vertices, [], Added),
    ugraph_union(Old, Added, New).

add_edges(Old, Edges, New) :-
    vertices_edges_to_ugraph([], Edges, Added),
    ugraph_union(Old, Added, New).

del_vertices(Old, Vertices, New) :-
    sort(Vertices, Gone),
    convlist(row_without(Gone), Old, New).

row_without(Gone, Vertex-Old, Vertex-New) :-
    \+ ord_memberchk(Vertex, Gone),
    ord_subtract(Old, Gone, New).

del_edges(Old, Edges, New) :-
    vertices(Old, Vertices),
    edges(Old, Present),
    sort(Edges, Gone),
    ord_subtract(Present, Gone, Kept),
    vertices_edges_to_ugraph(Vertices, Kept, New).

transpose_ugraph(Graph, Transposed) :-
    vertices(Graph, Vertices),
    edges(Graph, Edges),
    transpose_pairs(Edges, Reversed),
    vertices_edges_to_ugraph(Vertices, Reversed, Transposed).

neighbours(Vertex, Graph, Successors) :- member(V-Found, Graph), V == Vertex, !, Successors = Found.
neighbors(Vertex, Graph, Successors) :- neighbours(Vertex, Graph, Successors).

complement(Graph, Complement) :-
    vertices(Graph, Vertices),
    maplist(missing_row(Vertices), Graph, Complement).

missing_row(Vertices, Vertex-Successors, Vertex-Missing) :-
    ord_add_element(Successors, Vertex, Present),
    ord_subtract(Vertices, Present, Missing).

compose(First, Second, Graph) :-
    vertices(Second, Vertices),
    add_vertices(First, Vertices, Whole),
    ord_list_to_assoc(Second, Next),
    maplist(two_steps(Next), Whole, Graph).

two_steps(Next, Vertex-Middles, Vertex-Ends) :-
    convlist(successors(Next), Middles, Sets),
    ord_union(Sets, Ends).

successors(Next, Vertex, Successors) :- get_assoc(Vertex, Next, Successors).

reachable(Start, Graph, Reached) :-
    ord_list_to_assoc(Graph, Next),
    reached_from(Next, _-[Start], _-Reached).

transitive_closure(Graph, Closure) :-
    ord_list_to_assoc(Graph, Next),
    maplist(reached_from(Next), Graph, Closure).

reached_from(Next, Vertex-Starts, Vertex-Reached) :-
    empty_assoc(None),
    foldl(visit(Next), Starts, None, Seen),
    assoc_to_keys(Seen, Reached).

visit(_, Vertex, Seen, Seen) :- get_assoc(Vertex, Seen, _), !.
visit(Next, Vertex, Old, Seen) :-
    put_assoc(Vertex, Old, seen, New),
    get_assoc(Vertex, Next, Successors),
    foldl(visit(Next), Successors, New, Seen).

connect_ugraph([], 0, []).
connect_ugraph([First-Successors|Rows], Root, [Root-Vertices, First-Successors|Rows]) :-
    ( number(First) -> Root is First - 1 ; Root = 0 ),
    vertices([First-Successors|Rows], Vertices).

% Kahn's algorithm, with a stack of the vertices that no longer wait. Fails on a cycle.
top_sort(Graph, Sorted) :- top_sort(Graph, Sorted, []).

top_sort(Graph, Sorted, Tail) :-
    transpose_ugraph(Graph, Incoming),
    maplist(in_degree, Incoming, Degrees),
    convlist(is_source, Degrees, Sources),
    ord_list_to_assoc(Graph, Next),
    ord_list_to_assoc(Degrees, Waiting),
    drain(Sources, Next, Waiting, Order),
    same_length(Order, Graph),
    append(Order, Tail, Sorted).

in_degree(Vertex-Predecessors, Vertex-Degree) :- length(Predecessors, Degree).
is_source(Vertex-0, Vertex).

drain([], _, _, []).
drain([Vertex|Stack], Next, Waiting, [Vertex|Order]) :-
    get_assoc(Vertex, Next, Successors),
    foldl(release, Successors, Stack-Waiting, Ready-StillWaiting),
    drain(Ready, Next, StillWaiting, Order).

release(Vertex, Stack-Old, Ready-New) :-
    get_assoc(Vertex, Old, Degree, New, Lower),
    Lower is Degree - 1,
    ( Lower =:= 0 -> Ready = [Vertex|Stack] ; Ready = Stack ).
