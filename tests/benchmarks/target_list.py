"""Ferry's speed targets for each compiler, which are set for an H100 or H200."""

from typing import NamedTuple

CEILING, CUDA, TIME = "fraction_of_ceiling", "speed_vs_cuda", "microseconds"
ODD_BOX = "499x501x503"


class Figure(NamedTuple):
    run: str  # the program and its arguments
    kernel: str
    metric: str  # a key of `metrics`, or TIME
    variant: str = "tuned"


class Target(NamedTuple):
    figure: Figure
    goal: float  # the most for a time, and otherwise the least
    over: Figure | None = None  # what the figure is divided by first


def against_both(run: str, kernel: str, fraction: float, variant: str = "tuned") -> list[Target]:
    return [Target(Figure(run, kernel, CEILING, variant), fraction), Target(Figure(run, kernel, CUDA, variant), 0.97)]


def box(extent: str, fill: float = 0.9, check: float = 0.9) -> list[Target]:
    goals = {"fill": fill, "check": check, "transpose": 0.75}
    return [
        target for kernel, goal in goals.items() for target in against_both(f"mdrange --extent {extent}", kernel, goal)
    ]


def tiles(tile: str, fraction: float) -> list[Target]:
    runs = (f"mdrange --extent {extent} --tile {tile}" for extent in ("500x500x500", ODD_BOX))
    return [Target(Figure(run, kernel, CEILING, "tiled"), fraction) for run in runs for kernel in ("fill", "check")]


def times(figure: Figure, goal: float, **other: str) -> Target:
    return Target(figure, goal, Figure(**{**figure._asdict(), **other}))


FLOATS, SHORT, JACOBI = "patterns --precision single", "patterns --size 65536", "patterns --example jacobi"
STREAM = ["copy", "scale", "add", "triad", "dot"]
BOXES = [
    "11181x11183",
    ODD_BOX,
    "105x107x105x107",
    "41x43x41x43x41",
    "23x21x23x21x23x23",
    "33000001x3",
    "1000003x2x3x2x3x2",
]
LOPSIDED_TRIALS = ["--trials 12 --population 9e6", "--trials 3e6 --population 24 --sample-size 5"]

CLANG = [
    *(Target(Figure(run, kernel, CEILING), 0.93) for run in (FLOATS, "patterns") for kernel in STREAM),
    Target(Figure(FLOATS, "copy", CUDA), 1.4),
    Target(Figure(JACOBI, "jacobi", CUDA), 0.95),
    times(Figure(JACOBI, "residual", TIME), 1.15, kernel="jacobi"),
    Target(Figure("patterns --example cg", "csr", CUDA), 0.9),
    *(Target(Figure(run, "triad", "speedup_over_baseline", "for"), 1) for run in (FLOATS, "patterns", SHORT)),
    *(Target(Figure(SHORT, kernel, CUDA), 1 / 1.25) for kernel in ("triad", "add")),
    Target(Figure("streams", "pipeline", "speedup_over_pinned"), 1.6),
    *against_both("streams", "pipeline", 0.95),
    *(
        times(Figure(f"streams --size {size}", "pipeline", TIME), 1.05, variant="zero-copy")
        for size in ("4MiB", "128KiB")
    ),
    *against_both("su3 --precision single", "multiply", 0.92),
    *against_both("su3 --precision single", "multiply", 0.96, "soa"),
    *against_both("su3", "multiply", 0.97),
    *against_both("su3", "multiply", 0.98, "soa"),
    Target(Figure("su3", "convert", CEILING, "soa"), 0.8),
    *box("500x500x500", fill=1.0, check=0.95),
    *(target for extent in BOXES for target in box(extent)),
    *tiles("4x4x4", 0.7),
    *tiles("32x4x2", 0.85),
    Target(Figure("mdrange --extent 100x100x100", "check", TIME), 20),
    Target(Figure("mdrange --extent 100x100x100", "check", CUDA), 0.97),
    Target(Figure("bessel", "study", TIME), 200),
    Target(Figure("bessel", "study", "speedup_over_baseline"), 15),
    Target(Figure("bessel", "study", CUDA), 0.97),
    *(times(Figure(f"bessel {shape}", "study", "gsamples_per_s"), 0.5, run="bessel") for shape in LOPSIDED_TRIALS),
    Target(Figure("info", "launch", CUDA), 1 / 1.15),
    times(Figure("info", "queue-100", TIME), 120, kernel="launch"),
    *against_both("info", "dot", 0.95),
]


def of_the_ceiling(su3: float, dot: float, **mdrange: float) -> list[Target]:
    return [
        Target(Figure("su3", "multiply", CEILING), su3),
        Target(Figure("info", "dot", CEILING), dot),
        *(Target(Figure("mdrange --extent 500x500x500", kernel, CEILING), goal) for kernel, goal in mdrange.items()),
    ]


# By the loop path of the build.
TARGETS = {
    "warp": CLANG,
    "simd": [
        *of_the_ceiling(su3=0.8, dot=0.75, fill=0.8, check=0.7, transpose=0.6),
        Target(Figure(f"mdrange --extent {ODD_BOX}", "fill", CEILING), 0.8),
        Target(Figure("mdrange --extent 105x107x105x107", "check", CEILING), 0.7),
        Target(Figure("info", "triad", CEILING), 0.85),
        Target(Figure("streams", "pipeline", CUDA), 0.8),
    ],
    "portable": of_the_ceiling(su3=0.8, dot=0.7, fill=0.8, check=0.7),
}
