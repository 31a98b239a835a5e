"""The core asks almost nothing of the program that it is in."""

import shutil

import pytest

from distribution import amalgamation
from tests.core.programs import ROOT, built, output_of

SOURCES = sorted(ROOT.glob("core/src/*.c"))
MEMORY = {"memcmp", "memcpy", "memmove", "memset"}  # a compiler may call these from any C at all
# What compilers add on their own. gcc calls sqrt when it does not optimise.
COMPILERS_OWN = {"_GLOBAL_OFFSET_TABLE_", "bcmp", "strlen"}


def symbols_of(variant, lister="nm"):
    """The letter that nm gives each, its name, and its section."""
    folder = built("objects", variant).parent / "src"
    listing = output_of(lister, "--format=sysv", *(folder / f"{source.stem}.o" for source in SOURCES))
    rows = [[cell.strip() for cell in line.split("|")] for line in listing.splitlines() if "|" in line]
    return [(row[2], row[0], row[6]) for row in rows]


def imports_of(symbols):
    return {name for kind, name, _ in symbols if kind == "U"} - {name for kind, name, _ in symbols if kind != "U"}


@pytest.mark.parametrize("variant", ["gcc-O3", "clang-O3"])
def test_the_core_imports_only_malloc_free_and_the_functions_on_memory(variant):
    imports = imports_of(symbols_of(variant))
    assert {"malloc", "free"} <= imports <= {"malloc", "free", *MEMORY, *COMPILERS_OWN}


@pytest.mark.parametrize("variant", ["gcc-O0", "clang-O0"])
def test_the_core_has_no_variable_that_can_change_and_every_name_has_its_prefix(variant):
    symbols = [symbol for symbol in symbols_of(variant) if symbol[0] != "U"]
    assert {
        name for _, name, section in symbols if not section.startswith((".text", ".rodata", ".data.rel.ro"))
    } == set()
    assert {name.split("_")[0] for kind, name, _ in symbols if kind.isupper()} == {"tf", "tfaai"}


def test_the_core_compiles_for_webassembly_with_no_c_library():
    if not shutil.which("llvm-nm"):
        pytest.skip("needs llvm-nm")
    imports = imports_of(symbols_of("wasm", "llvm-nm"))
    assert "memcpy" in imports
    assert imports <= {*MEMORY, "__stack_pointer", "__indirect_function_table"}


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_fast_math_is_a_compile_error(compiler):
    if not shutil.which(compiler):
        pytest.skip(f"needs {compiler}")
    with pytest.raises(AssertionError, match="fast-math"):
        output_of(compiler, "-ffast-math", "-fsyntax-only", f"-I{ROOT}/core/include", ROOT / "core/src/rules.c")


def test_the_header_is_also_cpp():
    if not shutil.which("g++"):
        pytest.skip("needs g++")
    assert (
        output_of("g++", "-Wall", "-Wpedantic", "-Werror", "-fsyntax-only", "-xc++", ROOT / "core/include/tfaai.h")
        == ""
    )


def test_the_sources_compile_as_one_file(tmp_path):
    """If this fails, two files have probably given one name to their static functions or types."""
    if not shutil.which("cc"):
        pytest.skip("needs cc")
    amalgamation.write(tmp_path)
    assert output_of("cc", "-std=c11", "-Wall", "-Wshadow", "-Werror", "-fsyntax-only", tmp_path / "tfaai.c") == ""
