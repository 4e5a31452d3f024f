from mutants import Mutant

MANY = "--trials 300 --population 10001"
DRAW = "ferry_random_bits(at.seed, at.trial, block)"
TOTAL = "    return total;"
LAST_EDGE = "step == last_edge ? at.population % width : width"


def bessel(bug, file, right, wrong, sizes=MANY, variant="tuned"):
    return Mutant("bessel", bug, f"apps/bessel/{file}", right, wrong, f"{sizes} --variant {variant}")


def doubled(member):
    wrong = f"total.{member} *= at.trial % 1000 == 617 ? 2 : 1;\n{TOTAL}"
    return bessel(f"every 1000th {member} doubled", "draws.h", TOTAL, wrong, "--trials 3000 --population 1000")


MUTANTS = [
    bessel("reused random stream", "draws.h", DRAW, "ferry_random_bits(at.seed, at.trial % 256, block)"),
    bessel("reused random block", "draws.h", DRAW, "ferry_random_bits(at.seed, at.trial, block % 2048)"),
    bessel("swapped index", "draws.h", DRAW, "ferry_random_bits(at.seed, block, at.trial)"),
    doubled("sum"),
    doubled("sample_squares"),
    bessel(
        "dropped last draws", "draws.h", LAST_EDGE, "step == last_edge ? 0 : width", "--trials 1 --population 1000003"
    ),
    bessel("dropped last steps", "split.c", "(uint32_t)blocks, (uint32_t)blocks}", "(uint32_t)blocks - 1, 0}"),
    bessel("a batch repeats its trials", "tuned.c", "first_trial + first + t", "first_trial + t", "--population 70"),
    bessel("sample too long", "directives.c", "i + 1 == sample_size", "i == sample_size", variant="baseline"),
    bessel(
        "kernel that does nothing", "problem.c", "variant->kernel[bench.precision](job->problem);", "(void)variant;"
    ).under_fast_math_too(),
    bessel("wrong sign", "factored.h", "n - bessel_beta", "n + bessel_beta"),
    bessel(
        "missing download",
        "directives.c",
        "distribute map(tofrom : squared",
        "distribute map(to : squared",
        variant="teams",
    ),
]
