"""Storing an answer and reading what it means, with no key."""
