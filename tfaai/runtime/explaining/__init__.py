"""Why an agent or a squad decides as it does. The step itself is run, on a copy, and watched."""
