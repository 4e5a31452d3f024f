"""Bugs in libferry, each with the CMocka program that must fail without a GPU."""

from typing import NamedTuple


class LibraryMutant(NamedTuple):
    bug: str
    file: str
    right: str
    wrong: str
    # A target of the build, and its path there.
    program: str
    # Then it runs with LIBOMP_USE_HIDDEN_HELPER_TASK=1; otherwise the CPU device runs every region at once.
    is_asynchronous: bool = False
    build: str = "strict"


def planted(bug, file, right, wrong, test, is_asynchronous=False):
    return LibraryMutant(bug, f"lib/ferry/{file}", right, wrong, f"tests/ferry/{test}", is_asynchronous)


def without_wait(call):
    signature = f"ferry_status {call}\n{{\n"
    bug = f"{call.split('(')[0]} overtakes queued work"
    return planted(bug, "transfer.c", signature + "    ferry_wait_for_queued_work();\n", signature, "test_stream", True)


HOST_MUTANTS = [
    without_wait("ferry_download(ferry_slice slice)"),
    without_wait("ferry_upload(ferry_slice slice)"),
    without_wait("ferry_copy(ferry_slice to, ferry_slice from)"),
    planted("a buffer is freed under its work", "buffer.c", "ferry_wait_for_queued_work();", "", "test_stream", True),
    planted("a stream ignores another", "stream.c", " depend(in : event[0])", "", "test_stream", True),
    planted(
        "a thread stays on device 0",
        "stream.c",
        "    ferry_device_enter();\n#pragma omp taskwait",
        "#pragma omp taskwait",
        "test_threads",
    ),
    planted(
        "a thread ends the helpers",
        "runtime/llvm.c",
        "pthread_setspecific(libomp_key, NULL);",
        "",
        "test_threads",
        True,
    ),
    planted("a thread ends before its work", "stream.c", "wait_when_thread_ends();", ";", "test_threads", True),
    planted("a wait misses another thread's work", "stream.c", "stream->holder = self;", "", "test_threads", True),
    planted("every ended thread leaks", "runtime/llvm.c", "if (has_had_streams)", "if (1)", "test_threads", True),
    planted("a download unlocks twice", "transfer.c", "#if RUNTIME_IS_LLVM", "#if 0", "test_locks"),
    planted("device memory leaks", "buffer.c", "if (buffer->owns_device_copy)\n        omp", "if (0) omp", "test_soak"),
    planted(
        "a slice overruns", "transfer.c", "slice.buffer->bytes - slice.offset", "slice.buffer->bytes", "test_buffer"
    ),
    planted("any build is accepted", "device.c", "strcmp(build, FERRY_BUILD) != 0", "0", "test_device"),
    planted(
        "native work is overtaken",
        "stream.c",
        "stream->native_thread == self.thread",
        "0",
        "vendors/test_nvidia",
    ),
    planted("the spin wait outlives the device", "device.c", "if (vendor->detach)", "if (0)", "vendors/test_nvidia"),
    planted("every card is an APU", "vendor/amd.c", "properties[0] >> APU_BIT & 1", "1", "vendors/test_amd"),
]


def in_header(bug, file, right, wrong, test):
    return LibraryMutant(bug, f"include/ferry/{file}", right, wrong, f"tests/ferry/{test}")


def in_rows(bug, right, wrong):
    return in_header(bug, "detail/rows.h", right, wrong, "test_pattern")


def with_lanes(bug, file, right, wrong):
    return in_header(bug, f"detail/{file}", right, wrong, "test_mdrange_3")._replace(build="lanes")


def in_odometer(bug, right, wrong):
    return in_header(bug, "detail/odometer.h", right, wrong, "test_mdrange_3")


LOOP_MUTANTS = [
    in_header(
        "a run overshoots", "detail/share.h", "return whole < steps ?", "return whole + 1 < steps ?", "test_pattern"
    ),
    in_header(
        "a negative count is a count", "detail/share.h", "PTRDIFF_MAX ? 0 :", "PTRDIFF_MAX ? 1 :", "test_pattern"
    ),
    in_header(
        "shares overlap",
        "detail/share.h",
        "share.first + block : share.end",
        "share.first + block + 1 : share.end",
        "test_loop",
    ),
    in_rows("a row's lanes lose an entry", "(1U << shift) - 1) >>", "(1U << shift) - 2) >>")._replace(build="portable"),
    in_rows("a thread loses an entry", "ferry_next < ferry_stop", "ferry_next + 1 < ferry_stop"),
    in_rows("the last thread stops early", "(thread) < ferry_warp_count() ? 0 : ferry_high", "0"),
    in_rows("threads share rows, not entries", "((starts)[row] - (starts)[0])", "((starts)[0] - (starts)[0])"),
    in_header(
        "a strand is left out",
        "detail/strands.h",
        "gains ? FERRY_STRANDS :",
        "gains ? FERRY_STRANDS - 1 :",
        "test_reduce",
    ),
    in_header("a strand forgets its place", "detail/strands.h", "= strands->where[number];", "= 0;", "test_reduce"),
    in_header("a tie goes to the last", "detail/partial.h", "a.where < b.where", "a.where > b.where", "test_reduce"),
    in_header("a NaN is dropped", "detail/partial.h", "is_nan ? UINT64_MAX", "is_nan ? 0", "test_reduce"),
    in_header(
        "integers go through a double",
        "detail/partial.h",
        "= a.word + b.word",
        "= (uint64_t)(int64_t)((double)(int64_t)a.word + (double)(int64_t)b.word)",
        "test_reduce",
    ),
    in_header("a walk is a step short", "detail/walk.h", "piece.columns) + 1;", "piece.columns);", "test_mdrange_3"),
    in_header(
        "the order is ignored", "detail/walk.h", "? from_left : from_right", "? from_left : from_left", "test_mdrange_3"
    ),
    in_header("a tile overhangs", "detail/bricks.h", "offset < extent", "offset <= extent", "test_mdrange_3"),
    in_header("a cell overhangs", "detail/bricks.h", "extent - corner : width", "width : width", "test_mdrange_3"),
    with_lanes(
        "the last lap is lost", "bricks.h", "walk.lap_room > walk.lap_leap", "walk.lap_room > 2 * walk.lap_leap"
    ),
    with_lanes("padding lanes take points", "bricks.h", " & (lane < bricks->brick_points)", ""),
    with_lanes("steps left over are lost", "lanes_simd.h", "ferry_size > 1;", "ferry_size > 2;"),
    with_lanes("a walk through a span stands still", "span.h", "(uint32_t)step * walk.leap", "0 * walk.leap"),
    with_lanes("a span ignores the order", "span.h", ": rank - span_rank - first", ": first + 0 * rank"),
    planted("a piece's tiles overhang", "bricks.c", "part.points.extent[d] -= before;", "", "test_mdrange_3"),
    in_header(
        "any rank will do", "detail/box.h", "*= range->box.rank == rank", "*= range->box.rank >= rank", "test_mdrange_3"
    ),
    in_header("a row carries late", "detail/walk.h", "] < piece->radix", "] <= piece->radix", "test_mdrange_3"),
    in_odometer("a tile's rows overhang", " && next < range->box.upper[d]", ""),
    in_odometer("overhanging rows are not counted", "(range->box.tile[d] - done) * rows", "(0) * rows"),
    in_odometer("a thread takes its first row for a corner", "(index - range->box.lower[d]) % range->box.tile[d]", "0"),
    in_odometer("the tiles follow the inner order", "ORDER(range->box.outer,", "ORDER(range->box.inner,"),
    in_odometer("the last tile's rows are whole", "upper - corner < width ? upper - corner : width", "width"),
    in_odometer("any walk is a plain row", "return is_plain &&", "return"),
    planted("an unknown time is none", "launch.c", " && nanoseconds > 0", "", "test_mdrange_3"),
    planted("a piece is the last too soon", "piece.c", ".next = next", ".next = 0", "test_mdrange_3"),
    planted(
        "a piece is misnumbered",
        "piece.c",
        "first_ordinal + (size_t)ferry_grid_points(&front)",
        "first_ordinal",
        "test_mdrange_3",
    ),
    planted("a partial result is left out", "reduce.c", "int part = 0; part <", "int part = 1; part <", "test_reduce"),
]
# No command line reaches this kernel on a CPU.
GPU_FORM_MUTANTS = [
    LibraryMutant("su3 reads one site of a batch", "apps/su3/tuned.c", "a[s * SITE_GAP]", "a[0]", "tests/apps/test_su3")
]
MUTANTS = HOST_MUTANTS + LOOP_MUTANTS + GPU_FORM_MUTANTS
