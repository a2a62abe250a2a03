"""Any game as it stood earlier."""

from pmgames.core.rewind import moves_made, played_by, rewind, unnamed  # noqa: F401

__all__ = ["moves_made", "rewind"]
