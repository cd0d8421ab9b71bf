% The name under which programs ask for call_with_time_limit/2.
:- module(time, [call_with_time_limit/2]).
