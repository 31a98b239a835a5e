"""The names under which the first release pickled worlds and brains."""
