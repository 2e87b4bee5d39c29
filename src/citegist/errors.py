"""Errors whose message is meant for the user: the cause, then the next step."""


class CitegistError(Exception):
    """The base of every error that citegist raises on purpose."""


class UnreadableFile(CitegistError):
    """A file is missing, damaged or not what its name says."""


class NotAPaper(UnreadableFile):
    """A sound file that holds no paper or bibliography. In a folder it is passed over."""


class UnknownPaper(CitegistError):
    """No paper in the library has that id."""


class InvalidArgument(CitegistError, ValueError):
    """An option or argument has a value that makes no sense."""


class LibraryError(CitegistError):
    """The library cannot be opened or written."""


class ModelUnavailable(CitegistError):
    """An encoder or a file of weights cannot be downloaded or loaded."""
