"""Rewrites files of version 1 as version 2. What must change in a document is for `loading.upgrading` to say.

Each file that `finding` gives gets a draft, by edits of its `source`. `trials` load the brains as if the drafts had
been written, and check their `meaning`. `outcome` writes those that pass, and lists their `differences`.
"""
