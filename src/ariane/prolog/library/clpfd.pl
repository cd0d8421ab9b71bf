% Constraints over integers, on the native finite-domain store (native/prolog/clpfd/).
%
% Each constraint has a source form, which its variables keep. From it come the residual goals
% (residuals.pl), the constraints of a copied variable (variables.pl), and exact reasoning on
% integers that are too large for the store (exact.pl). The forms are
%
%   linear(Relation, Left, Right, Truth)    function(Name, X, Y, Result)
%   member(X, Set, Truth)                   connective(Name, P, Q, Truth)
%   apart(Relation, X, Y, Distance)         part(Truth, Connective)
%   global(Goal)

:- module(clpfd,
          [ op(760, yfx, #<==>), op(750, xfy, #==>), op(750, yfx, #<==), op(740, yfx, #\/),
            op(730, yfx, #\), op(720, yfx, #/\), op(710, fy, #\),
            op(700, xfx, #=), op(700, xfx, #\=), op(700, xfx, #<), op(700, xfx, #=<),
            op(700, xfx, #>), op(700, xfx, #>=),
            op(700, xfx, in), op(700, xfx, ins), op(700, xfx, in_set), op(450, xfx, ..),

            (#=)/2, (#\=)/2, (#<)/2, (#=<)/2, (#>)/2, (#>=)/2, sum/3, scalar_product/4, chain/2,
            (#<==>)/2, (#==>)/2, (#<==)/2, (#\/)/2, (#/\)/2, (#\)/2, (#\)/1, zcompare/3,
            (in)/2, (ins)/2, (in_set)/2, indomain/1, label/1, labeling/2,

            all_different/1, all_distinct/1, element/3, tuples_in/2, circuit/1, lex_chain/1,
            global_cardinality/2, global_cardinality/3, automaton/3, automaton/8,
            serialized/2, cumulative/1, cumulative/2, disjoint2/1, transpose/2,

            fd_var/1, fd_inf/2, fd_sup/2, fd_size/2, fd_dom/2, fd_degree/2, fd_set/2,

            is_fdset/1, empty_fdset/1, empty_interval/2, fdset_parts/4, fdset_interval/3,
            fdset_singleton/2, fdset_min/2, fdset_max/2, fdset_size/2, fdset_member/2,
            list_to_fdset/2, fdset_to_list/2, range_to_fdset/2, fdset_to_range/2,
            fdset_add_element/3, fdset_del_element/3, fdset_disjoint/2, fdset_intersect/2,
            fdset_intersection/3, fdset_subset/2, fdset_subtract/3, fdset_union/2, fdset_union/3,
            fdset_complement/2, fdset_eq/2
          ]).

:- use_module(library(apply)).
:- use_module(library(lists)).

:- include(clpfd/checks).
:- include(clpfd/sets).
:- include(clpfd/fdsets).
:- include(clpfd/variables).
:- include(clpfd/arithmetic).
:- include(clpfd/logic).
:- include(clpfd/globals).
:- include(clpfd/automata).
:- include(clpfd/scheduling).
:- include(clpfd/exact).
:- include(clpfd/labeling).
:- include(clpfd/residuals).
