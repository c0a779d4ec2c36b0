"""Running a notebook in a sandbox, where its saved records are not enough."""
