"""Brains compiled to tables, the step that runs them, and the handles that a host holds."""
