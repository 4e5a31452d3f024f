import re

import pytest

from programs import SMALL, passed, small, verified


@pytest.mark.parametrize("precision", ["single", "double"])
@pytest.mark.parametrize(
    "arguments",
    [
        "--betas 1",
        "--betas 3 --population 201",
        "--betas 41 --population 202",
        "--betas 256",
        "--trials 1",
        "--population 2 --sample-size 2 --trials 3000",
        "--population 203 --sample-size 203",
        "--population 1001 --sample-size 998",
        "--population 50001 --trials 3",
        "--population 50001 --trials 1 --sample-size 33333",
        "--population 7 --sample-size 5 --trials 3001",
        "--population 7 --sample-size 5 --trials 9",
        "--population 79 --sample-size 41 --trials 131",
        "--population 256 --sample-size 128",
    ],
)
def test_all_variants_give_the_same_curve(arguments, precision):
    first, *others = passed(verified("bessel", f"{SMALL['bessel']} {arguments} --precision {precision}"))
    assert len(others) >= 4
    for other in others:
        for key in ["rmse_stdev", "rmse_variance"]:
            assert other["answer"][key] == pytest.approx(first["answer"][key], rel=1e-5, abs=1e-4)


def test_the_seed_alone_decides_the_answer():
    def answer(arguments):
        return passed(verified("bessel", f"{SMALL['bessel']} --variant tuned {arguments}"))[0]["answer"]["rmse_stdev"]

    assert answer("") == answer("")
    assert answer("--device host") == pytest.approx(answer(""), rel=1e-5)
    assert answer("--seed 4294967297") != pytest.approx(answer(""), rel=1e-3)


def test_the_curve_is_printed_once():
    lines = [line for line in small("bessel").stdout.splitlines() if line.startswith("Beta")]
    pattern = r"Beta = (-?\d\.\d\d): RMSE for stdev = \d\.\d{5} and var = \d+\.\d{5}"
    assert [float(re.fullmatch(pattern, line)[1]) for line in lines] == pytest.approx([j / 10 - 2 for j in range(40)])


def test_a_population_past_two_to_the_24_keeps_its_precision():
    assert passed(verified("bessel", "--trials 1 --population 17000001 --variant tuned"))
