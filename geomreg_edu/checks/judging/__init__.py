"""What the kinds of answer share: their base classes, and when a value is close enough."""
