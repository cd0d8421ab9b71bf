% Comma-separated values, as a list of terms row(Field, ...).
:- module(csv,
          [ csv//1, csv//2, csv_options/2, csv_read_file/2, csv_read_file/3, csv_read_file_row/3,
            csv_read_row/3, csv_read_stream/3, csv_write_file/2, csv_write_file/3,
            csv_write_stream/3
          ]).
:- use_module(library(dcg/basics), [eos//0]).

csv_options(csv_options(Syntax, Conversion, Shape), Options) :-
    Syntax = syntax(Separator, IgnoresQuotes, Strips),
    option(separator(Separator), Options, 0',),
    must_be(nonneg, Separator),
    option(ignore_quotes(IgnoresQuotes), Options, false),
    option(strip(Strips), Options, false),
    Conversion = conversion(Converts, Case),
    option(convert(Converts), Options, true),
    option(case(Case), Options, preserve),
    must_be(oneof([preserve, up, down]), Case),
    Shape = shape(Name, Arity, MustMatch),
    option(functor(Name), Options, row),
    ignore(option(arity(Arity), Options)),
    option(match_arity(MustMatch), Options, true).

csv_read_file(File, Rows) :- csv_read_file(File, Rows, []).
csv_read_file(File, Rows, Options) :-
    file_options(File, Options, All),
    read_file_to_codes(File, Codes, Options),
    parsed(Codes, All, Rows).

csv_read_stream(Stream, Rows, Options) :-
    read_stream_to_codes(Stream, Codes),
    parsed(Codes, Options, Rows).

parsed(Codes, Options, Rows) :- phrase(csv(Found, Options), Codes), Rows = Found.

file_options(File, Options, All) :-
    (   atomic(File), file_name_extension(_, Extension, File), downcase_atom(Extension, tsv)
    ->  append(Options, [separator(0'\t)], All)
    ;   All = Options
    ).

csv_read_file_row(File, Row, Options) :-
    file_options(File, Options, All),
    csv_options(Compiled, All),
    ignore(option(line(Line), Options)),
    setup_call_cleanup(open_table(File, read, Stream, Options),
                       each_row(Stream, Compiled, Line, Row),
                       close(Stream)).

each_row(Stream, Compiled, Line, Row) :-
    between(1, inf, Number),
    ( csv_read_row(Stream, Next, Compiled), Next \== end_of_file -> true ; !, fail ),
    Line-Row = Number-Next.

open_table(File, Mode, Stream, Options) :-
    findall(Option, ( member(Option, [encoding(_), bom(_)]), option(Option, Options) ), Opening),
    open(File, Mode, Stream, Opening).

csv_read_row(Stream, Row, Compiled) :-
    read_line_to_codes(Stream, Line),
    ( Line == end_of_file -> Found = Line ; whole_row(Line, Stream, Compiled, Found) ),
    Row = Found.

% A row goes on past the end of a line while a quote is open.
whole_row(Codes, Stream, Compiled, Row) :-
    (   phrase(row(Compiled, Row), Codes)
    ->  true
    ;   read_line_to_codes(Stream, Line),
        Line \== end_of_file,
        append(Codes, [0'\n|Line], Longer),
        whole_row(Longer, Stream, Compiled, Row)
    ).

csv(Rows) --> csv(Rows, []).
csv(Rows, Options) -->
    { csv_options(Compiled, Options) },
    (   { ground(Rows) }
    ->  { Compiled = csv_options(syntax(Separator, _, _), _, _) },
        foldl(written_row(Separator), Rows)
    ;   (   { option(skip_header(Lead), Options) }
        ->  { string_codes(Lead, Mark) }, header(Mark)
        ;   []
        ),
        rows(Compiled, Rows)
    ).

header(Mark) --> Mark, !, rest_of_line, header(Mark).
header(_) --> empty_lines.

rest_of_line --> ( end_of_row -> [] ; [_], rest_of_line ).
empty_lines --> ( \+ eos, end_of_row -> empty_lines ; [] ).

rows(Compiled, Rows) -->
    ( eos -> { Rows = [] } ; { Rows = [Row|More] }, row(Compiled, Row), rows(Compiled, More) ).

row(csv_options(Syntax, Conversion, shape(Name, Arity, MustMatch)), Row) -->
    fields(Syntax, Conversion, Fields),
    { length(Fields, Count),
      ( ( Arity = Count ; MustMatch == false ) -> true ; domain_error(row_arity(Arity), Count) ),
      Row =.. [Name|Fields]
    }.

fields(Syntax, Conversion, [Field|Fields]) -->
    { Syntax = syntax(Separator, _, _) },
    field(Syntax, Codes),
    { converted(Conversion, Codes, Field) },
    ( [Separator] -> fields(Syntax, Conversion, Fields) ; end_of_row, { Fields = [] } ).

end_of_row --> ( "\r\n" -> [] ; "\n" -> [] ; "\r" -> [] ; eos ).

field(syntax(_, false, _), Codes) --> "\"", !, quoted(Codes).
field(syntax(Separator, _, Strips), Codes) -->
    plain(Separator, Read),
    {   Strips == true
    ->  split_string(Read, "", " \t", [Text]), string_codes(Text, Codes)
    ;   Codes = Read
    }.

quoted(Codes) -->
    [Code],
    (   { Code \== 0'" }
    ->  { Codes = [Code|Rest] }, quoted(Rest)
    ;   "\""
    ->  { Codes = [Code|Rest] }, quoted(Rest)
    ;   { Codes = [] }
    ).

plain(Separator, [Code|Codes]) -->
    [Code],
    { Code \== Separator, Code \== 0'\n, Code \== 0'\r },
    !,
    plain(Separator, Codes).
plain(_, []) --> [].

converted(conversion(Converts, Case), Codes, Field) :-
    ( Converts == true -> name(Value, Codes) ; atom_codes(Value, Codes) ),
    (   ( Case == preserve ; number(Value) )
    ->  Field = Value
    ;   Case == up
    ->  upcase_atom(Value, Field)
    ;   downcase_atom(Value, Field)
    ).

csv_write_file(File, Rows) :- csv_write_file(File, Rows, []).
csv_write_file(File, Rows, Options) :-
    file_options(File, Options, All),
    table_codes(Rows, All, Codes),
    setup_call_cleanup(open_table(File, write, Stream, Options), format(Stream, "~s", [Codes]),
                       close(Stream)).

csv_write_stream(Stream, Rows, Options) :-
    table_codes(Rows, Options, Codes),
    format(Stream, "~s", [Codes]).

table_codes(Rows, Options, Codes) :-
    must_be(ground, Rows),
    must_be(list, Rows),
    phrase(csv(Rows, Options), Codes).

written_row(Separator, Row) -->
    { Row =.. [_|Fields] },
    (   { Fields = [First|Rest] }
    ->  written_field(Separator, First), foldl(next_field(Separator), Rest)
    ;   []
    ),
    "\r\n".

next_field(Separator, Field) --> [Separator], written_field(Separator, Field).

written_field(Separator, Field) -->
    { ( atomic(Field) -> true ; type_error(number, Field) ), atom_codes(Field, Codes) },
    (   { member(Code, Codes), memberchk(Code, [Separator|`"\r\n`]) }
    ->  "\"", foldl(doubling_quotes, Codes), "\""
    ;   Codes
    ).

doubling_quotes(Code) --> ( { Code == 0'" } -> [Code, Code] ; [Code] ).
