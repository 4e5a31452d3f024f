import contextlib
import functools
import os
import shutil
import subprocess
from pathlib import Path

import pytest

OPTIONS = {
    "strict": [],
    "fast-math": ["-Dc_args=-ffast-math", "-Dc_link_args=-ffast-math"],
    "portable": ["-Dloops=portable"],
    "lanes": ["-Dloops=simd", "-Doffload=none"],  # GCC's form for a GPU, on the host
}


@pytest.fixture(scope="session")
def configured(tmp_path_factory):
    """Gives a copy of the source for each build, made when it is first needed."""

    @functools.cache
    def copy(build):
        source = tmp_path_factory.mktemp(build) / "source"
        ignored = shutil.ignore_patterns(".*", "build", "build-*", "ferry-results")
        shutil.copytree(Path(__file__).parents[2], source, ignore=ignored)
        env = {**os.environ, "CC": "gcc" if build == "lanes" else shutil.which("clang-19") or "clang"}
        options = ["-Doffload=cpu", "-Dtests=enabled", "-Doptimization=1", *OPTIONS[build]]
        subprocess.run(["meson", "setup", "build", *options], cwd=source, env=env, check=True)
        return source

    return copy


@pytest.fixture
def planted():
    """Has a mutant's bug in the source for the length of a `with` block."""

    @contextlib.contextmanager
    def plant(source, mutant):
        file = source / mutant.file
        original = file.read_text()
        assert original.count(mutant.right) == 1, "the source has changed; update the mutant"
        try:
            file.write_text(original.replace(mutant.right, mutant.wrong))
            yield
        finally:
            file.write_text(original)

    return plant
