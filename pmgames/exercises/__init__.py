"""Checks, hints and solutions for the lessons."""
