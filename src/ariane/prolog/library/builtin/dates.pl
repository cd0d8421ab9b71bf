% Time stamps, which are seconds since 1970, and date(Y, M, D, H, Mn, S, Offset, Zone, Summer).
:- module('$dates', [date_time_stamp/2, format_time/3, format_time/4, stamp_date_time/3]).
:- '$extension'(dates).

stamp_date_time(Stamp, Date, Zone) :- '$stamp_to_date'(Stamp, Date, Zone).

date_time_stamp(Date, Stamp) :-
    '$date_to_stamp'(Date, Stamp, Zone),
    ignore(( Date = date(_, _, _, _, _, _, Offset, Name, Summer), Zone = [Offset, Name, Summer] )).

format_time(Output, Template, Moment) :-
    '$time_text'(Template, Moment, Text),
    format(Output, "~w", [Text]).

format_time(Output, Template, Moment, Locale) :-
    must_be(oneof([posix, current]), Locale),
    format_time(Output, Template, Moment).
