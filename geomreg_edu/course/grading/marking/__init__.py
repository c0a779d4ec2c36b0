"""From answer records to a row of marks."""
