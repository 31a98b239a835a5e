"""The wolves brain at default difficulty, written by hand four times.

They share no decision code, so each checks the others. Each takes `genomes` (agents x genes), the `size` of a squad
and a `cadence` in seconds (0 is every step; None derives it from patience), and is a `race.Contender`.

All four store their inputs, run the signal, score every state and keep the scores, as the engine does. They use what a
hand-written brain may know: the genes and the leader never change, nobody dies, and the inputs need no checking
beyond saturating the distance.
"""
