"""Finds what is legal in a brain but probably not meant."""
