"""The native inner loops: one submodule per file of native/bindings. Private."""

def choose_kernels() -> None:
    """Read ARIANE_PORTABLE again."""

def has_avx2() -> bool: ...
