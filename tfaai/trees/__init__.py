"""Behaviour trees, and the requests that their leaves make of the host."""
