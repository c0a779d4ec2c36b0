"""The pages and the table that a run writes."""
