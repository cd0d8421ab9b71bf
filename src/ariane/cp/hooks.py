"""What nodes, arrays and statements need of the modules that are built on them.

Python looks for `repr`, pickling and NumPy's protocols on the object's own class. Those methods
call the functions here, which language.py supplies, so that imports point down only.
"""

from collections.abc import Callable
from types import ModuleType
from typing import Any

text_of: Callable[[Any], str]
reduced_node: Callable[[Any], tuple[Any, ...]]
reduced_statement: Callable[[Any], tuple[Any, ...]]
elementwise: Callable[..., Any]
call_ufunc: Callable[..., Any]
call_function: Callable[..., Any]
labelled_as: Callable[..., Any]
functions: ModuleType
