"""The handles that a host holds. They turn names into the core's numbers, and decide nothing."""
