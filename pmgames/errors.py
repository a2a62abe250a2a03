"""The errors that are meant for users' eyes."""

__all__ = ["InputError"]


class InputError(ValueError):
    """Something a user gave or asked for cannot be used. The message names the cause, in plain words."""


class Gone(InputError):
    """What a page was showing has been deleted."""
