"""Contracts, and the typed columns that hold their keys."""
