"""Playing a recording back."""
