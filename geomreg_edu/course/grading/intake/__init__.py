"""Finding the submitted files, and reading the answers in them."""
