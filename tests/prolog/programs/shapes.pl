:- module(shapes, [area/2, describe/2, op(400, xfx, by)]).
:- op(200, xf, cm).
:- meta_predicate describe(2, +).

area(Width by Height, Area) :- Area is Width * Height.

describe(Namer, Shape) :- call(Namer, Shape, Name), writeln(Name).

hidden(3 cm).
