"""Marks set by hand."""
