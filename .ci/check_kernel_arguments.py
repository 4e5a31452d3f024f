#!/usr/bin/env python3
"""Fail if Clang's passes for the host and for the GPU give a kernel of the library's tests different arguments.

The two take different forms of the loop macros, and each passes a region's variables in the order in which it meets
them. Nothing compares the two, and a difference shows only on a GPU.
"""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

KERNEL = re.compile(r"^define .*@(__omp_offloading_\w+)\((.*)\)", re.M)


def arguments_of_kernels(entry: dict[str, str], side: str) -> dict[str, list[str]]:
    words = shlex.split(entry["command"])
    command = [*words[: words.index("-MD")], "-w", "-g0", f"--offload-{side}-only", "-fno-discard-value-names"]
    command += ["-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-o", "-", entry["file"]]
    code = subprocess.check_output(command, cwd=entry["directory"], text=True)
    # The first argument on a GPU is the runtime's own.
    return {name: re.findall(r"%(?!dyn_ptr)([\w.]+)", arguments) for name, arguments in KERNEL.findall(code)}


def main() -> None:
    entries = json.loads((Path(sys.argv[1]) / "compile_commands.json").read_text())
    compared = 0
    for entry in entries:
        if re.search(r"tests/ferry/test_\w+\.c$", entry["file"]):
            on_host, on_gpu = (arguments_of_kernels(entry, side) for side in ("host", "device"))
            for name, passed in on_host.items():
                if passed != on_gpu.get(name):
                    sys.exit(f"{entry['file']}: the host passes {passed} to {name}, which takes {on_gpu.get(name)}")
            compared += len(on_host)
    if not compared:
        sys.exit("found no kernel")
    print(f"{compared} kernels take what the host passes")


if __name__ == "__main__":
    main()
