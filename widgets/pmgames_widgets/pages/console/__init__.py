"""The teacher’s console."""
