"""The one kind of error that is meant for users' eyes."""

__all__ = ["InputError"]


class InputError(ValueError):
    """Something a user gave or asked for cannot be used. The message names the cause, in plain words."""
