% The parts of a date, and dates read from text.
:- module(date,
          [ date_time_value/3, day_of_the_week/2, day_of_the_year/2, parse_time/2, parse_time/3
          ]).
:- use_module(library(dcg/basics), [digit//1, digits//1, whites//0]).

date_time_value(year, date(Year, _, _, _, _, _, _, _, _), Year).
date_time_value(month, date(_, Month, _, _, _, _, _, _, _), Month).
date_time_value(day, date(_, _, Day, _, _, _, _, _, _), Day).
date_time_value(hour, date(_, _, _, Hour, _, _, _, _, _), Hour).
date_time_value(minute, date(_, _, _, _, Minute, _, _, _, _), Minute).
date_time_value(second, date(_, _, _, _, _, Second, _, _, _), Second).
date_time_value(utc_offset, date(_, _, _, _, _, _, Offset, _, _), Offset).
date_time_value(time_zone, date(_, _, _, _, _, _, _, Zone, _), Zone) :- Zone \== (-).
date_time_value(daylight_saving, date(_, _, _, _, _, _, _, _, Saving), Saving) :- Saving \== (-).
date_time_value(date, date(Year, Month, Day, _, _, _, _, _, _), date(Year, Month, Day)).
date_time_value(time, date(_, _, _, Hour, Minute, Second, _, _, _), time(Hour, Minute, Second)).

% Monday is 1. Day number 0, the first of January 1970, was a Thursday.
day_of_the_week(Date, Weekday) :- day_number(Date, Number), Weekday is (Number + 3) mod 7 + 1.

day_of_the_year(date(Year, Month, Day), Ordinal) :-
    day_number(date(Year, Month, Day), Number),
    day_number(date(Year, 1, 0), Eve),
    Ordinal is Number - Eve.

day_number(date(Year, Month, Day), Number) :-
    date_time_stamp(date(Year, Month, Day, 0, 0, 0, 0, -, -), Stamp),
    Number is round(Stamp / 86400).

parse_time(Text, Stamp) :- parse_time(Text, _, Stamp).
parse_time(Text, Format, Stamp) :-
    string_codes(Text, Codes),
    phrase(moment(Format, date(Year, Month, Day), time(Hour, Minute, Second), Offset), Codes),
    !,
    date_time_stamp(date(Year, Month, Day, Hour, Minute, Second, Offset, _, _), Stamp).

% The offset is in seconds west of Greenwich, and stays unbound for local time.
moment(iso_8601, Date, time(0, 0, 0), 0) --> iso_date(Date).
moment(iso_8601, Date, Time, Offset) --> iso_date(Date), ( "T" ; " " ), time(Time), zone(Offset).
moment(rfc_1123, date(Year, Month, Day), Time, Offset) -->
    ( named(['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'], _), ",", whites ; [] ),
    ( field(2, 1, 31, Day) ; field(1, 1, 9, Day) ), " ", whites,
    named(['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'],
          Month),
    " ", whites, field(4, 0, 9999, Year), " ", whites, time(Time), whites, zone(Offset).

iso_date(Date) -->
    field(4, 0, 9999, Year),
    ( "-", in_year(`-`, Year, Date) ; in_year([], Year, Date) ).

in_year(Dash, Year, date(Year, Month, Day)) --> field(2, 1, 12, Month), Dash, field(2, 1, 31, Day).
in_year(_, Year, date(Year, 1, Day)) --> field(3, 1, 366, Day).
in_year(`-`, Year, date(Year, Month, 1)) --> field(2, 1, 12, Month).
in_year(Dash, Year, date(Year, 1, Day)) -->
    "W", field(2, 1, 53, Week), Dash, field(1, 1, 7, Weekday),
    { day_of_the_week(date(Year, 1, 4), Fourth), Day is 4 - Fourth + 7 * (Week - 1) + Weekday }.

time(time(Hour, Minute, Second)) -->
    field(2, 0, 24, Hour),
    (   ( ":" ; [] ), field(2, 0, 59, Minute),
        ( ( ":" ; [] ), seconds(Second) ; { Second = 0 } )
    ;   { Minute = 0, Second = 0 }
    ).

seconds(Seconds) -->
    field(2, 0, 60, Whole),
    (   ( "." ; "," ), digit(First), digits(Rest)
    ->  { number_codes(Fraction, [0'0, 0'., First|Rest]), Seconds is Whole + Fraction }
    ;   { Seconds = Whole }
    ).

zone(0) --> ( "Z" ; "GMT" ; "UTC" ).
zone(Offset) -->
    ( "+", { Sign = -1 } ; "-", { Sign = 1 } ),
    time(time(Hours, Minutes, 0)),
    { Offset is Sign * (3600 * Hours + 60 * Minutes) }.
zone(_) --> [].

field(Width, Least, Most, Value) -->
    { length(Codes, Width) },
    foldl(digit, Codes),
    { number_codes(Value, Codes), between(Least, Most, Value) }.

named(Names, Number) --> [A, B, C], { atom_codes(Name, [A, B, C]), nth1(Number, Names, Name) }.
