"""Plants each bug in a copy of libferry, and runs the library's test that must notice it."""

import os
import subprocess

import pytest

from library_mutants import MUTANTS


def passes(source, program, is_asynchronous):
    subprocess.run(["ninja", program], cwd=source / "build", check=True)
    # `meson test` puts the libferry of its own build on this path, ahead of the copy's.
    env = {name: value for name, value in os.environ.items() if name != "LD_LIBRARY_PATH"}
    # Stop at the first failure: a bug may have corrupted the heap, and CMocka deadlocks on a crash inside malloc.
    env["CMOCKA_TEST_ABORT"] = "1"
    if is_asynchronous:
        env["LIBOMP_USE_HIDDEN_HELPER_TASK"] = "1"
    try:
        return subprocess.run([source / "build" / program], env=env, timeout=120, check=False).returncode == 0
    except subprocess.TimeoutExpired:
        return False  # as under `meson test`; without a bug, the program must pass within the same time


@pytest.mark.parametrize(
    ("build", "program", "is_asynchronous"), sorted({(m.build, m.program, m.is_asynchronous) for m in MUTANTS})
)
def test_the_test_passes_without_a_bug(configured, build, program, is_asynchronous):
    assert passes(configured(build), program, is_asynchronous)


@pytest.mark.parametrize("mutant", MUTANTS, ids=lambda mutant: mutant.bug)
def test_the_bug_is_caught(configured, planted, mutant):
    source = configured(mutant.build)
    with planted(source, mutant):
        assert not passes(source, mutant.program, mutant.is_asynchronous)
