#!/usr/bin/env python3
"""Run the apps on random sizes and shapes, and list where they miss their speed rules, worst first.

Ctrl-C ends it early, with the list so far. Exits with 1 if any rule is missed.
cliff_rules.py has the rules, and cliff_cases.py the kinds of problem.
"""

import argparse
import functools
import itertools
import json
import secrets
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

from cliff_cases import DRAWERS, Case, Limits
from cliff_rules import Finding, Json, judge, passed

CANNOT_RUN = 3
SLOWEST_RUN_SECONDS = 600


class NoResultsError(Exception):
    """The program crashed or refused; the arguments are its exit code and its last words."""


class Sweep:
    def __init__(self, build: Path, seconds: float) -> None:
        self.build = build
        self.deadline = time.monotonic() + seconds
        self.default_rate = functools.cache(self.measure_default_rate)
        self.variants = functools.cache(self.list_variants)

    def output(self, app: str, arguments: str, timeout: float = SLOWEST_RUN_SECONDS) -> str:
        command = [str(self.build / "apps" / app / f"ferry-{app}"), *arguments.split()]
        done = subprocess.run(command, capture_output=True, text=True, timeout=timeout, check=False)
        if done.returncode not in (0, 1) or not done.stdout:
            raise NoResultsError(done.returncode, done.stderr.strip().rpartition("\n")[2])
        return done.stdout

    def list_variants(self, app: str) -> list[str]:
        return [line.split()[0] for line in self.output(app, "--list").splitlines()]

    def run(self, case: Case, repeat: int, variants: Iterable[str]) -> Json:
        arguments = f"{case.arguments} --repeat {repeat} --variant {','.join(variants)} --json -"
        timeout = min(SLOWEST_RUN_SECONDS, self.deadline - time.monotonic())
        document: Json = json.loads(self.output(case.app, arguments, timeout))
        return document

    def measure_default_rate(self, variant: str, precision: str) -> float:
        (result,) = passed(self.run(Case("bessel", f"--precision {precision}", 1), 30, [variant]))
        return float(result["metrics"]["gsamples_per_s"])

    def examine(self, case: Case) -> list[Finding]:
        """Times all variants briefly. A miss that may be noise is timed again at length, and that counts."""
        variants = [name for name in self.variants(case.app) if name.startswith(case.variants or "")]
        repeat = 20 if case.size < 0.01 else 3 if case.app == "streams" else 5
        document = self.run(case, repeat, variants)
        findings = list(judge(document, self.default_rate))
        # Other work on a CPU's cores can slow a few runs in a row by any factor.
        least, longer = (0.85, 4 * repeat) if document["device"]["kind"] == "gpu" else (0, 100)
        doubtful = [finding for finding in findings if least < finding.score < 1]
        if not doubtful:
            return findings
        involved = {name for finding in doubtful for name in (finding.variant, finding.rival) if name}
        again = judge(self.run(case, longer, sorted(involved)), self.default_rate)
        second = {(f.variant, f.kernel, f.rule): f for f in again}
        return [second.get((f.variant, f.kernel, f.rule), f) if f in doubtful else f for f in findings]


def cases(seed: int, apps: list[str], limits: Limits) -> Iterator[Case]:
    """Each app has its own sequence, so that --app repeats its part of a sweep. Boxes have the most shapes."""
    randoms = {app: Random(f"{seed} {app}") for app in apps}
    for app in itertools.cycle(apps + ["mdrange"] * 2 * ("mdrange" in apps)):
        yield DRAWERS[app](randoms[app], limits)


def collect(sweep: Sweep, drawn: Iterable[Case]) -> dict[Case, list[Finding]]:
    findings = {}
    for case in drawn:
        try:
            findings[case] = sweep.examine(case)
        except KeyboardInterrupt:
            break
        except subprocess.TimeoutExpired:
            if time.monotonic() >= sweep.deadline:
                print(f"Time ran out in `{case.app} {case.arguments}`.", file=sys.stderr)
                break
            findings[case] = [Finding(0, "", "", "answer", f"took over {SLOWEST_RUN_SECONDS} s")]
        except NoResultsError as error:
            code, words = error.args
            if code == CANNOT_RUN:
                print(f"Left out `{case.app} {case.arguments}`: {words}", file=sys.stderr)
            else:
                findings[case] = [Finding(0, "", "", "answer", f"ended with status {code}: {words}")]
    return findings


def report(findings: dict[Case, list[Finding]]) -> int:
    rows = sorted((finding, case) for case, found in findings.items() for finding in found)
    cliffs = [(finding, case) for finding, case in rows if finding.score < 1]
    print(f"{len(findings)} problems, {len(rows)} rules applied, {len(cliffs)} missed")
    if cliffs:
        print("\n| Of the target | Run | Variant and kernel | Measured |\n|---|---|---|---|")
    for finding, case in cliffs:
        run = f"`{case.app} {case.arguments}`"
        print(f"| {finding.score:.2f} | {run} | {finding.variant} {finding.kernel} | {finding.text} |")
    return int(bool(cliffs) or not rows)


def positive(text: str) -> float:
    if not 0 < float(text) < float("inf"):
        raise argparse.ArgumentTypeError(f"takes a number above 0, not {text}")
    return float(text)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a Meson build folder")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="default: a fresh one")
    parser.add_argument("--seconds", type=positive, default=300, help="stop after this long (default: 300)")
    parser.add_argument("--problems", type=positive, default=10**6, help="or after this many")
    parser.add_argument("--largest", type=positive, default=10, help="times each app's default size (default: 10)")
    parser.add_argument("--app", action="append", choices=list(DRAWERS), help="may be repeated (default: all)")
    options = parser.parse_args()

    sweep = Sweep(options.build, options.seconds)
    try:
        probe = json.loads(sweep.output("bessel", "--trials 1 --variant tuned --repeat 1 --json -"))
    except (OSError, NoResultsError) as error:
        parser.error(f"cannot run ferry-bessel in {options.build}: {error.args[-1]}")
    compiler, device = probe["compiler"], probe["device"]
    print(f"{compiler['id']} {compiler['version']} on {device['name']}, --seed {options.seed}", flush=True)
    drawn = cases(options.seed, options.app or list(DRAWERS), Limits(device["kind"] == "gpu", options.largest))
    return report(collect(sweep, itertools.islice(drawn, int(options.problems))))


if __name__ == "__main__":
    sys.exit(main())
