"""Membership curves, the rule language and difficulty profiles."""
