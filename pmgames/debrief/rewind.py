"""Any game as it stood earlier."""

from pmgames.core.rewind import moves_made, rewind

__all__ = ["moves_made", "rewind"]
