#!/usr/bin/env python3
"""Fail if a kernel of an app that GCC built for NVIDIA keeps more than it should on its warp's stack.

The lanes of a `simd` loop share that stack. In a pattern they would then take turns, at a 32nd of the speed, and in any
other loop they would overwrite one another. Nor does GCC check that a lane's own variables fit in the lane's small
stack. All this shows only on a GPU.
"""

import re
import sys
from pathlib import Path

# The first declares team scratch memory, which is meant to be shared. The others use arrays outside the lanes.
WITH_SCRATCH = {"through_scratch", "side_by_side_single", "side_by_side_double"}
PARTIAL_RESULTS = 32 * 24  # of one reduction, for each lane
END_MARK = 16  # a pattern's one byte, aligned


def functions_of(program: Path) -> list[str]:
    return re.split("// BEGIN (?:GLOBAL )?FUNCTION DEF: ", program.read_bytes().decode("latin-1"))[1:]


def overruns_a_lane(function: str) -> bool:
    uses = re.findall(r"%simtstack_ar \+ (\d+);\s*sub.u64 %r\d+,%r\d+,(\d+);", function)
    return any(int(used) >= int(room) for room, used in uses)


def kernels_with_a_shared_frame(functions: list[str]) -> set[str]:
    frames = ((text, re.search(r"%frame,%sspprev,(\d+)", text)) for text in functions if "%simtstack" in text)
    return {text.split("$")[0] for text, size in frames if size and int(size[1]) % PARTIAL_RESULTS not in (0, END_MARK)}


def main() -> None:
    programs = [path for path in Path(sys.argv[1]).glob("apps/*/ferry-*") if path.is_file()]
    functions = [text for program in programs for text in functions_of(program)]
    if overrunning := {text.split("$")[0] for text in functions if overruns_a_lane(text)}:
        sys.exit(f"these overrun a lane's stack: {sorted(overrunning)}")
    found = kernels_with_a_shared_frame(functions)
    if found != WITH_SCRATCH:
        sys.exit(f"unexpected: {sorted(found - WITH_SCRATCH)}; expected but not seen: {sorted(WITH_SCRATCH - found)}")


if __name__ == "__main__":
    main()
