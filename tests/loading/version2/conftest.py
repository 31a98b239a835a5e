"""Files here are of version 2 unless a test says otherwise."""

import pytest

from tfaai.loading.brains import read_brain
from tfaai.loading.diagnostics import Diagnostics


@pytest.fixture
def version():
    return 2


@pytest.fixture
def define(write):
    """What the loader hands the compiler."""
    return lambda text, **params: read_brain(write(text), Diagnostics(), params)


@pytest.fixture
def texts_of(define):
    """The nodes of a brain's agent graph, as tools show them."""
    return lambda text, **params: [str(node) for node in define(text, **params).agent.nodes()]
