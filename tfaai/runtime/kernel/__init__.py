"""The compiled step. `step.advance` is its one entry; `frame` names all that it works on."""
