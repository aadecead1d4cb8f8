"""The root of every error that is the user's to mend."""


class GolfcardsError(Exception):
    """The work could not be done. On the command line this is exit status 2."""
