"""Files of version 1 go on loading."""

import shutil
from pathlib import Path

import tfaai
from tfaai.cli.checking import check_all
from tfaai.loading.models import MODELS

SAMPLES = Path(__file__).parents[1] / "samples" / "assets"


def test_there_is_a_sound_sample_of_every_kind():
    assert check_all([str(SAMPLES / f"v1.{kind}.yaml") for kind in MODELS], pin=False) == (len(MODELS), [])


def test_the_sample_brain_means_what_it_did():
    brain = tfaai.load_brain(SAMPLES / "v1.brain.yaml")
    assert (brain.intents, brain.tactics) == (("watch", "defend"), ("stand", "fight", "stunned"))
    assert (brain.roles, brain.events) == (("point", "rear"), ("drill", "bang"))
    assert brain.tactic_paths[-1] == "fight.legs.cover.ready"
    assert (brain.genomes["jumpy"]["thirst"], brain.genomes["calm"]["caution"]) == (0.1, 0.2)
    world = tfaai.World()
    guard = world.add_squad(brain, "hard").add_agent()
    assert (guard["Guard.Aim"], guard["Diff.AimCone"], guard["Noise.Distance"]) == (0.8, 3, 40)


def test_the_sample_lock_still_pins_its_contract(tmp_path, refusal):
    contract = shutil.copytree(SAMPLES, tmp_path / "copy") / "v1.contract.yaml"
    contract.write_text(contract.read_text().replace("max: 9", "max: 8"))
    assert [problem.code for problem in refusal(contract.with_name("v1.brain.yaml"))] == ["locked-key"]
