"""An exercise in all its variants: how it is declared and drawn, and what a student holds."""
