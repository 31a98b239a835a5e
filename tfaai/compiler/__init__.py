"""From a checked definition to the bytes of a .tfb, whose layout is in core/src/format.h."""
