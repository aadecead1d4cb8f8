"""The errors that users see. Each message says what is wrong, where, and what to do."""

from engine.errors import GolfcardsError as GolfcardsError


class InvalidSetError(GolfcardsError):
    """The set has errors, which the message lists. On the command line this is exit status 1."""


class PasswordError(GolfcardsError):
    """A PDF is locked, and the password is missing or wrong."""


class EditedError(GolfcardsError):
    """A built set has been edited, and going on would lose the edits."""
