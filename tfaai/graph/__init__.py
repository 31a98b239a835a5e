"""State machines: their definitions, their tables, and soft selection."""
