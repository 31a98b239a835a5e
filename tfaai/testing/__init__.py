"""Tests as data: files of `kind: test`. pytest imports this package as it starts, so this file imports nothing."""
