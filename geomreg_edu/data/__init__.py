"""Data to fit: the bundled `datasets`, and the `reader` of a user's own table."""
