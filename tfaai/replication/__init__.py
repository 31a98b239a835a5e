"""What observers may see of a world: a publisher writes it as updates, and a replica applies them."""
