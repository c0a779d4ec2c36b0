"""The folder of results, and what it remembers from one run to the next."""
