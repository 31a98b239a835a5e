from tests.replays.conftest import brain, brain_file, cli, host, troop  # noqa: F401
