"""Classes, tables and seats, kept in a store that is the one authority on every served game."""

from pmgames.classroom.classes import Classroom
from pmgames.classroom.store import Store, StoreError

__all__ = ["Classroom", "Store", "StoreError"]
