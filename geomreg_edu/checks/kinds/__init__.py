"""The kinds of answer, one to a file. Each judges an answer against a key, and says what is amiss.

A new kind is a file here, exported from `checks`. docs/exercises.md shows one.
"""
