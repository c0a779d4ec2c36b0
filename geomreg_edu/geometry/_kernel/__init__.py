"""The tuned floating-point arithmetic behind the public functions."""
