import re
from pathlib import Path

TESTS = Path(__file__).parents[1]


def arrows(diagram):
    """Each arrow as the labels of its ends and its caption, with Mermaid's codes read."""
    labels = {name: label for label, name in re.findall(r'state "(.*)" as (\S+)', diagram)}
    return {
        tuple(
            re.sub(r"#(\d+);", lambda code: chr(int(code[1])), text) for text in (labels[start], labels[end], caption)
        )
        for start, end, caption in re.findall(r"(\S+) --> (\S+): (.*)", diagram)
    }


def test_both_graphs_are_drawn_with_their_desires_unless_one_is_asked_for(cli):
    wolves = TESTS / "cases/wolves.yaml"
    both, squad = cli("diagram", wolves).out, cli("diagram", wolves, "--graph", "squad").out
    assert both.startswith("stateDiagram-v2\n")
    assert ("select (best)", "roam (orders wander, track)", "not max(Threat.LOS) with 0.6") in arrows(squad)
    assert (len(arrows(squad)), len(arrows(both))) == (3, 9)
    assert any(end == "bite" and caption.endswith("• only if Prey.Distance < 12") for _, end, caption in arrows(both))


def test_regions_edges_and_conduits_are_drawn(cli):
    diagram = cli("diagram", TESTS / "samples/assets/v1.brain.yaml").out
    assert re.search(r'(?s)state "fight \(parallel\)".*state "legs".*state "gun"', diagram)
    assert "--" not in diagram.split()  # Mermaid 11 fails on this graph with dividers
    assert {
        ("duck", "peek", "after 2 s"),
        ("peek", "ready", "on success"),
        ("stand", "fight (parallel)", "may go to"),
        ("fight (parallel)", "stunned", "on bang when gene(caution) when not Self.Armor reaches 0.3"),
    } <= arrows(diagram)


def test_names_and_rules_stay_text(cli):
    Path("a.yaml").write_text(
        """{kind: brain, version: 1, name: a, product: game, agent: {
            states: {state: {desire: Self.HP<Self.Armor}, _end_: {desire: "0.5*\\n0.5*1"}},
            edges: [{from: "*", to: state, after: 1}]}}"""
    )
    diagram = cli("diagram", "a.yaml").out
    assert arrows(diagram) == {
        ("select (best)", "state", "Self.HP<Self.Armor"),
        ("select (best)", "_end_", "0.5* 0.5*1"),
        ("_end_", "state", "after 1 s"),
    }
    assert not re.search(r"<|_|\*(?!\])", diagram)
