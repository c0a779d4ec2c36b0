"""An expression as a tree: its value, how rounding moves that, and how it is written."""
