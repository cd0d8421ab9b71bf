"""The built-in predicates that are written in Python.

Importing this package declares them all. A module is itself imported only when one of its
predicates is first called, so a program starts without those that it does not use.
"""

from functools import cache
from importlib import import_module
from typing import Any

from ariane.prolog.builtins import flags
from ariane.prolog.registry import BUILTINS, Builtin

__all__ = ["INDEX", "flags"]

# What each module declares, as name/arity or name/arity/meta. A test compares the two.
INDEX = {
    "consulting": """
        $gather/1 $gathered/1
        $extension/1 $set_source_module/1 [|]/2 absolute_file_name/3 autoload/1/: autoload/2/:?
        consult/1/: encoding/1 ensure_loaded/1/: exists_source/1 export/1/: import/1/: include/1
        initialization/1/0 initialization/2/0? license/1 load_files/1/: load_files/2/:? make/0
        module/2 prolog_load_context/2 reconsult/1/: reexport/1/: reexport/2/:? source_file/1
        source_location/2 style_check/1 unload_file/1 use_module/1/: use_module/2/:?
    """,
    "files": """
        absolute_file_name/2 access_file/2 delete_directory/1 delete_file/1
        directory_file_path/3 directory_files/2 exists_directory/1 exists_file/1
        file_base_name/2 file_directory_name/2 file_name_extension/3 make_directory/1
        rename_file/2 size_file/2 time_file/2 tmp_file/2 working_directory/2
    """,
    "predicates": """
        $declared_property/3 $each_predicate/3 current_module/1 det/1/: discontiguous/1/:
        dynamic/1/: listing/0 listing/1/: meta_predicate/1/: multifile/1/: non_terminal/1/:
        noprofile/1/: portray_clause/1 portray_clause/2 public/1/: thread_local/1/: volatile/1/:
    """,
    "statistics": "$clocks/1 $report_time/2 statistics/2",
    "stream_io": """
        $device_property/3 append/1 get_single_char/1 open/3 open/4 open_null_stream/1 prompt/2
        see/1 seek/4 set_stream/2 set_stream_position/2 tell/1
    """,
    "system": """
        abort/0 at_halt/1/0 get_time/1 getenv/2 getrand/1 halt/0 halt/1 message_to_codes/3
        message_to_string/2 print_message/2 print_message_lines/3 random_property/1 set_random/1
        setrand/1 sleep/1 variant_hash/2 variant_sha1/2
    """,
    "tables": "$well_founded/3",
    "term_io": "op/3",
}


@cache
def _function(module: str, name: str, arity: int) -> Any:
    import_module(f"{__name__}.{module}")  # which declares it again, in earnest
    return BUILTINS[name, arity].function


def _declare(module: str, name: str, arity: str, meta: str = "") -> None:
    key = name, int(arity)
    BUILTINS[key] = Builtin(lambda *arguments: _function(module, *key)(*arguments), meta)


for _module, _entries in INDEX.items():
    for _entry in _entries.split():
        _declare(_module, *_entry.split("/", 2))
