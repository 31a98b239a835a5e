"""The core on other platforms, as the packages for engines have it: on aarch64 under qemu and on Windows under wine."""

from functools import cache

from distribution import c, native
from distribution.toolchains import run
from tests.engines.programs import RUNNER, package, run_through, scratch, wine

ARM, WINDOWS = "linux-aarch64", "windows-x86_64"


@cache
def runner(platform):
    program = scratch() / f"runner-{platform}.exe"
    objects = [*native.compile(platform, RUNNER), native.core_object(platform)]
    run(*native.compiler(platform), "-O2", "-s", *objects, "-o", program)
    return program


def run_on_arm(scripts, folder):
    run_through([*c.qemu(), runner(ARM)], scripts, folder)


def run_on_windows(scripts, folder):
    run_through([runner(WINDOWS)], scripts, folder, wine)


RUNTIMES = {"aarch64": run_on_arm, "windows": run_on_windows}


def test_every_script_passes_on_aarch64(scripts, tmp_path):
    run_on_arm(sorted(scripts.glob("*.script")), tmp_path)


def test_every_script_passes_on_windows(scripts, tmp_path):
    run_on_windows(sorted(scripts.glob("*.script")), tmp_path)


def test_the_history_has_the_same_bits_on_aarch64_with_a_compiler_that_fuses_by_default(scripts, tmp_path):
    """zig fuses without optimisation too, as the first part shows."""
    compiler = [*native.compiler(ARM), "-O0", "-g0", "-fno-sanitize=undefined"]
    (tmp_path / "blend.c").write_text("double blend(double a, double b, double c) { return a * b + c; }")
    run(*compiler, "-S", "blend.c", "-o", "blend.s", cwd=tmp_path)
    assert "fmadd" in (tmp_path / "blend.s").read_text()

    run(*compiler, "-c", package() / "tfaai.c", "-o", "tfaai.o", cwd=tmp_path)
    run(*native.compiler(ARM), "-O2", "-s", "tfaai.o", *native.compile(ARM, RUNNER), "-o", "runner", cwd=tmp_path)
    run_through([*c.qemu(), tmp_path / "runner"], [scripts / "history.script"], tmp_path)
