"""From files to checked definitions, with the file and line of every problem."""
