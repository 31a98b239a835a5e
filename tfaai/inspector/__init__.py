"""Shows a replay in a browser: served on loopback, or exported as one file."""
