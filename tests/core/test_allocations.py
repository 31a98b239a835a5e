"""The core with a host's allocator, which counts and refuses. core/tests/allocations.c holds most of the checks."""

import pytest

from tests.core.programs import BUNDLED, CAMP, EVERYTHING, GARRISON, built, camps, edited_everything, output_of, tfb


@pytest.mark.parametrize("source", [EVERYTHING, GARRISON, CAMP], ids=lambda path: path.stem)
def test_whichever_allocation_fails_the_world_stays_as_it_was_goes_on_and_leaks_nothing(source, tmp_path):
    edited = camps(tmp_path)[1] if source == CAMP else edited_everything(tmp_path)
    brain, edit = tfb(source, tmp_path / "brain.tfb"), tfb(edited, tmp_path / "edit.tfb")
    allocations, failed_calls, failed_recordings = map(
        int, output_of(built("allocations"), "failing", brain, edit).split()
    )
    assert allocations > 100 and failed_calls > 100 and failed_recordings > 50


@pytest.mark.parametrize(
    "source", [*BUNDLED, EVERYTHING, GARRISON, CAMP], ids=lambda source: getattr(source, "stem", source)
)
def test_only_the_first_step_allocates_on_one_thread_or_two(source, tmp_path):
    lines = output_of(built("allocations"), "warm", tfb(source, tmp_path / "brain.tfb")).splitlines()
    counts = [tuple(map(int, line.split())) for line in lines]
    assert [(first > 0, later) for first, later in counts] == [(True, 0), (True, 0)]
