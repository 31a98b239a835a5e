"""Experiments on brains: many matches, summed up."""
