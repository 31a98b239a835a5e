"""Small assets, written inline.

`# ! CODE WORDS` at the end of a line says that this line has a problem of that code, whose message holds those words.
"""

import re
from pathlib import Path
from textwrap import dedent

import pytest

import tfaai
from tfaai.cli.checking import check_all

IDLE = "agent: {states: {idle: {}}}\n"


@pytest.fixture
def version():
    """That of the files that `write` saves. A module may have its own."""
    return 1


@pytest.fixture
def write(tmp_path, monkeypatch, version):
    """Saves `x.KIND.yaml` with the header of that kind. Any other YAML file is a brain, which idles by default."""
    monkeypatch.chdir(tmp_path)

    def write(text, name="brain.yaml", product="game", version=version):
        text, path = dedent(text).strip("\n") + "\n", Path(name)
        kind = path.suffixes[0][1:] if len(path.suffixes) > 1 else "brain"
        if kind == "brain":
            text = f"name: test\n{text}{'' if re.search('(?m)^ag(ent|net):', text) else IDLE}"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"kind: {kind}\nversion: {version}\nproduct: {product}\n{text}", "utf-8")
        return name

    return write


@pytest.fixture
def load(write):
    return lambda text: tfaai.load_brain(write(text))


@pytest.fixture
def refusal():
    """The problems of a brain that must not load."""

    def refusal(name):
        with pytest.raises(tfaai.AssetError) as caught:
            tfaai.load_brain(name)
        return caught.value.problems

    return refusal


@pytest.fixture
def finds_the_marks(write):
    """Asserts that checking a file reports what is marked in the folder, and nothing else."""

    def finds_the_marks(text, name="brain.yaml"):
        problems = check_all([write(text, name)], pin=False)[1]
        marks = [
            (str(file), number, code, words.strip())
            for file in sorted(Path().rglob("*.yaml"))
            for number, line in enumerate(file.read_text("utf-8").splitlines(), 1)
            for code, words in re.findall(r"# ! (\S+)([^#]*)", line)
        ]
        shown = "\n".join(map(str, problems))
        assert [(p.file, p.line, p.code) for p in problems] == [mark[:3] for mark in marks], shown
        for problem, (*_, words) in zip(problems, marks, strict=True):
            assert words in problem.message, shown
        return problems

    return finds_the_marks


@pytest.fixture
def story():
    """What one agent is in and asks for, step by step, as some keys change and events arrive."""

    def story(brain, script):
        world = tfaai.World(seed=3)
        agent, seen = world.add_agent(brain), []
        for beat in script:
            if isinstance(beat, str):
                agent.send(beat)
            for key, value in beat.items() if isinstance(beat, dict) else ():
                agent[key] = value
            world.step(0.3)
            seen.append((agent.active, agent.scores, [(request.verb, request.params) for request in agent.requests]))
        return seen

    return story
