"""Why an agent or a squad decides as it does, from the core's trace of a rehearsal."""
