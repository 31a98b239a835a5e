"""Measurements of the engine, and the hand-written baselines that it is measured against."""
