"""Every example in the manual runs.

A YAML block whose first line is `# NAME` is saved under that name and must pass `check --strict`. A page's Python
blocks run in order, in one namespace, beside those files.
"""

import re
from pathlib import Path

import pytest

from tfaai.cli.checking import check_all

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^```(yaml|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [
    page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))) if BLOCK.search(page.read_text("utf-8"))
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_of_a_page_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = BLOCK.findall(page.read_text("utf-8"))
    saved = {}
    for text in (text for language, text in blocks if language == "yaml"):
        name = re.match(r"# (\S+\.yaml)\n", text)
        assert name, f"a YAML example needs its file name in a first comment:\n{text}"
        saved[name[1]] = Path(name[1]).write_text(text, "utf-8")
    namespace = {}
    for text in (text for language, text in blocks if language == "python"):
        exec(compile(text, page.name, "exec"), namespace)
    assert [str(problem) for problem in check_all(list(saved), pin=False)[1]] == []


@pytest.mark.parametrize("page", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda page: page.name)
def test_links_of_a_page_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
