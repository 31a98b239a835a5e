"""Shows a replay in a browser: served on loopback, or exported as one file.

A `subject` gives a replay, of which a `film` is the page's view. The film is cut into reels of steps. For each,
`tracing` takes the decisions from the core's trace, and a `sheet` makes a table of them.
`pages` exports a film. `server` serves `takes` of one, from a `studio` that watches files, from a `live` world, or
from a `follower` of a replay that is being written. A mind is a squad or an agent.
"""
