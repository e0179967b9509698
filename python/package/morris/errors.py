"""The exceptions. There is one for each exit status of the command."""


class MorrisError(Exception):
    """The base of this package's exceptions."""


class InputError(MorrisError, ValueError):
    """Rules, a position, a move or an array cannot be read, or break the rules."""


class MissingError(MorrisError, LookupError):
    """A table, or its plies or distances, has not been solved. The message says how to solve it."""


class DamagedError(MorrisError):
    """A file is damaged, foreign or too new. No value is ever taken from it."""


class ResourceError(MorrisError, OSError):
    """There is too little memory or disk, a directory is locked, or the system has refused something else."""


class MorrisWarning(UserWarning):
    """Something that the command would print as a note, such as a text that suggests other rules."""
