"""Readers of other libraries' formats: fuzzylite's FLL and transitions' markup."""
