"""Genomes, random streams, utility and signals, as GAI defines them."""
