"""Entering the marks in a gradebook that the instructor exported."""
