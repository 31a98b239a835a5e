from typing import NamedTuple

import pytest

from tfaai.cli.main import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs the `tfaai` command in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def cli(*words):
        monkeypatch.setattr("sys.argv", ["tfaai", *map(str, words)])
        with pytest.raises(SystemExit) as ending:
            main()
        return Outcome(ending.value.code or 0, *capsys.readouterr())

    return cli
