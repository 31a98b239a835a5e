"""State machines as a designer writes them, checked and flattened."""
