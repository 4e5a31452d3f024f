"""Mistakes in a loop that must not compile, each beside the form that must."""

import json
import shlex
import subprocess

import pytest

from programs import BUILD

PROGRAM = """#include <ferry/ferry.h>
void kernel(double *x, size_t n, ferry_reduction *total, const ferry_mdrange *range, ferry_stream *stream)
{{
    double s = 0, t = 0;
    {}
}}
"""
KERNEL = "FERRY_KERNEL(ferry_launch_each(n))"
REDUCE = "FERRY_REDUCE(ferry_launch_each(n), FERRY_SUM(double, part, total))"
MISTAKES = {
    "a clause on an inner loop": (KERNEL + " FERRY_EACH(i, n{}) x[i] = 1;", "", ", private(t)", "argument"),
    "a reduction clause in a team": (
        KERNEL + " FERRY_EACH_THREAD(i, n{}) x[i] = s;",
        "",
        ", reduction(+ : s)",
        "argument",
    ),
    "a reduction clause on a pattern": ("FERRY_FOR_EACH(i, n, {}(+ : s)) s += x[i];", None, "reduction", "reduction"),
    "private on a pattern": (
        "FERRY_FOR_EACH(i, n, FERRY_ON(stream) {}(t)) x[i] = t;",
        "firstprivate",
        "private",
        "inside the body",
    ),
    "break in a pattern": ("FERRY_FOR_EACH(i, n) {{ if (x[i] < 0) {}; x[i] = 1; }}", "continue", "break", "cannot end"),
    "break in a box": (
        "FERRY_FOR_BOX(p, 2, range) {{ if (*x < 0) {}; x[p.ordinal] = 1; }}",
        "continue",
        "break",
        "cannot end",
    ),
    "break in a kernel": (
        KERNEL + " FERRY_EACH(i, n) {{ if (x[i] < 0) {}; x[i] = 1; }}",
        "continue",
        "break",
        "cannot end",
    ),
    "changing the item": ("FERRY_FOR_EACH(i, n) x[i{}] = 1;", "", "++", "const|read-only"),
    "adding to a kernel's reduction": (
        REDUCE + " FERRY_EACH(i, n) {};",
        "ferry_reduce(part, 1)",
        "part += 1",
        "const|read-only",
    ),
    "contributing outside its kernel": ("{} ferry_reduce(part, 1);", REDUCE, KERNEL, "undeclared"),
}


def compile_statement(statement, folder, *flags, program=PROGRAM):
    """With the compiler and flags of an example."""
    commands = json.loads((BUILD / "compile_commands.json").read_text())
    command = next(entry["command"] for entry in commands if entry["output"].startswith("tests/examples/stream.p/"))
    words = shlex.split(command)
    (folder / "kernel.c").write_text(program.format(statement))
    arguments = [
        *words[: words.index("-MD")],
        "-Wno-unused",
        "-Wno-unused-parameter",
        *flags,
        "-c",
        folder / "kernel.c",
        "-o",
        folder / "kernel.o",
    ]
    return subprocess.run(arguments, cwd=BUILD, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_does_not_compile(mistake, tmp_path):
    statement, right, wrong, message = MISTAKES[mistake]
    is_portable = "FERRY_IS_PORTABLE 1" in (BUILD / "include/ferry/config.h").read_text()
    if is_portable and message in ("inside the body", "cannot end"):
        pytest.skip("standard C cannot refuse it")
    if right is not None:
        done = compile_statement(statement.format(right), tmp_path)
        assert done.returncode == 0, done.stderr
    done = compile_statement(statement.format(wrong), tmp_path)
    assert done.returncode != 0
    assert any(word in done.stderr for word in message.split("|")), done.stderr


@pytest.mark.parametrize("level", ["-O0", "-Og", "-O1", "-Os", "-O2"])
@pytest.mark.parametrize(
    "loop", ["FERRY_EACH_POINT(p, 2, range)", "FERRY_EACH_TILE(tile, 2, range) FERRY_EACH_IN_TILE(p, 2, range, tile)"]
)
def test_gccs_lanes_refuse_a_box_only_where_it_would_hang(loop, level, tmp_path):
    if "FERRY_SIMD_LANES 32" not in (BUILD / "include/ferry/config.h").read_text():
        pytest.skip("only GCC's lanes for NVIDIA refuse it")
    done = compile_statement(f"{KERNEL} {loop} x[p.ordinal] = 1;", tmp_path, level)
    assert (done.returncode != 0) == ("would hang" in done.stderr) == (level == "-Og"), done.stderr


@pytest.mark.parametrize("flags", ["-O1", "-Og", "-Os", "-ffast-math", "-xc++ -std=c++17"])
def test_every_pattern_compiles_under(flags, tmp_path):
    if (
        "c++" in flags
        and compile_statement("", tmp_path, *flags.split(), "-w", program="#include <cmath>\n").returncode
    ):
        pytest.skip("this compiler has no C++")
    statement = """FERRY_FOR_EACH_REDUCE(i, n, FERRY_MIN_AT(float, least, total), FERRY_ON(stream)) least = (float)x[i];
        FERRY_FOR_TILES_REDUCE(p, 3, range, FERRY_SUM(int64_t, sum, total)) sum += p.index[2];
        FERRY_FOR_BOX(p, 6, range) x[p.ordinal] = 0;
        const int *starts = (const int *)x;
        FERRY_FOR_ROWS_REDUCE(row, n, k, starts, FERRY_MAX(double, most, x[row])) most = x[k];"""
    done = compile_statement(statement, tmp_path, *flags.split(), *["-Wno-error"] * ("c++" in flags))
    assert done.returncode == 0, done.stderr
