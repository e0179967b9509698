"""The threads that do the work, and how they get through a fork."""

import os

from . import _native
from .errors import InputError

_MOST_THREADS = 1024


def set_threads(threads: int | None) -> None:
    """Sets how many threads later calls use in this process and its forks. The default, `None`, is all cores."""
    if threads is not None and not 1 <= threads <= _MOST_THREADS:
        raise InputError(f"threads is {threads}, but must be from 1 to {_MOST_THREADS}, or None for all cores")
    _native.set_threads(threads or 0)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_native.before_fork,
        after_in_parent=_native.after_fork_in_parent,
        after_in_child=_native.after_fork_in_child,
    )
