"""Mathematics as people type it. Text is parsed into a tree and is never executed."""
