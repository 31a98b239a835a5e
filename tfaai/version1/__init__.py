"""All that is needed to open what version 1 stored, and to play its replays to the bit. New work never touches it."""
