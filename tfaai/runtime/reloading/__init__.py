"""Swapping an edited brain into a running world. What has the same name is carried over."""
