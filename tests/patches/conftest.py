import itertools
import json
from functools import cache

import pytest
from ruamel.yaml import YAML

import tfaai
from tests.cli.conftest import cli  # noqa: F401
from tests.patches.outpost import OUTPOST


@pytest.fixture
def brain_file(tmp_path):
    """Writes a brain of version 2, given as YAML with some replacements, and returns its path."""
    numbers = itertools.count()

    def write(text, *edits):
        for old, new in edits:
            assert old in text, old
            text = text.replace(old, new)
        fields = {"kind": "brain", "version": 2, "product": "test", "name": "test"} | YAML(typ="safe").load(text)
        path = tmp_path / f"brain{next(numbers)}.json"
        path.write_text(json.dumps(fields, indent=1))
        return path

    return write


@pytest.fixture
def brain(brain_file):
    return lambda text, *edits: tfaai.load_brain(brain_file(text, *edits))


@pytest.fixture
def outpost(brain):
    return cache(lambda *edits: brain(OUTPOST.read_text(), *edits))
