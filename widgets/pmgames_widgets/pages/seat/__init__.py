"""A student’s page in a class."""
