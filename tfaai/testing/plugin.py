"""The pytest plugin: one item for each case of each `*.test.yaml`.

pytest imports this in every project that has tfaai installed, so the rest is imported only once there is such a file.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from tfaai.testing.reading import Suite


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if ".test." not in file_path.name.lower():
        return None
    from tfaai.testing.finding import TEST_ENDINGS, is_test_file

    is_ours = file_path.name.lower().endswith(TEST_ENDINGS) and is_test_file(file_path)
    return CaseFile.from_parent(parent, path=file_path) if is_ours else None


class CaseFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        from tfaai.errors import AssetError
        from tfaai.testing.reading import load_suite

        try:
            suite = load_suite(self.path)
        except AssetError as error:
            raise self.CollectError(str(error)) from None
        for name in suite.cases:
            yield CaseItem.from_parent(self, name=name, suite=suite)


class CaseItem(pytest.Item):
    def __init__(self, *, suite: "Suite", **arguments: Any) -> None:
        super().__init__(**arguments)
        self._suite = suite

    def runtest(self) -> None:
        from tfaai.testing.running import run_case

        if failure := run_case(self._suite, self.name):
            pytest.fail(str(failure), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._suite.line_of(self.name) - 1, self.name
