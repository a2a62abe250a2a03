"""The pages that people use, each a screen or a few."""
