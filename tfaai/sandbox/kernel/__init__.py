"""The game's tick, compiled. It senses and carries out requests; every choice is left to the brains."""
