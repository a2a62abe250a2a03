"""The lessons’ parts, and the pages that serve them without code."""
