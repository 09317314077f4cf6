"""Runs each tool in a process of its own, and reads and checks its answer."""

import contextlib
import os
import resource
import statistics
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from peers.texts import PAIR

type Command = Sequence[str | Path]
type Outcome = tuple[int, ...]

# A slow tool is not run again once it has had this many seconds.
PATIENCE = 3.0

# A run is stopped after this many seconds.
TIME_LIMIT = 120


@dataclass
class Answer:
    """Whole-number weights, or probabilities out of 1.0, or only a mean."""

    weights: dict[Outcome, int | float]
    whole: int | float
    mean: Fraction | None = None

    def agrees_with(self, ours: "Answer") -> bool:
        """Exactly, where both are in whole numbers and neither is cut off. Otherwise to 1e-11."""
        if self.mean is not None:
            total = sum(key[0] * Fraction(weight) for key, weight in ours.weights.items())
            mean = total / Fraction(ours.whole)
            is_whole = sum(ours.weights.values()) == ours.whole
            return mean == self.mean if is_whole else abs(mean - self.mean) < 1e-8
        weights = self.weights
        if len(next(iter(weights))) < len(next(iter(ours.weights))):
            weights = {divmod(key[0], PAIR): weight for key, weight in weights.items()}
        pairs = [(weights.get(key, 0), ours.weights.get(key, 0)) for key in weights | ours.weights]
        if isinstance(self.whole, int) and sum(ours.weights.values()) == ours.whole:
            return all(own * ours.whole == our * self.whole for own, our in pairs)
        return all(abs(own / self.whole - our / ours.whole) < 1e-11 for own, our in pairs)


def number(text: str) -> int | float:
    return int(text) if text.isdigit() else float(text)


def read_answer(lines: Sequence[str]) -> Answer:
    if lines[0].startswith("mean"):
        return Answer({}, 1.0, Fraction(lines[0].split()[1]))
    rows = [line.split() for line in lines[1:]]
    return Answer({tuple(map(int, row[:-1])): number(row[-1]) for row in rows}, number(lines[0]))


def output(command: Command) -> list[str]:
    return subprocess.check_output(command, text=True, timeout=TIME_LIMIT).splitlines()


@dataclass
class Timing:
    """Median seconds for the first call in a process and for the second."""

    first: float
    second: float
    answer: Answer


def timed(commands: Sequence[Command], runs: int) -> list[Timing | None]:
    """The commands take turns, so that a busy spell on the machine slows them all alike.

    Gives None for one that runs out of time.
    """
    times: list[list[list[float]]] = [[] for _ in commands]
    answers: dict[int, Answer] = {}
    for run in range(runs):
        for index, (command, own) in enumerate(zip(commands, times)):
            if run == 0 or (own and sum(map(sum, own)) < PATIENCE):
                with contextlib.suppress(subprocess.TimeoutExpired):
                    lines = output(command)
                    own.append([float(seconds) for seconds in lines[0].split()])
                    if run == 0:
                        answers[index] = read_answer(lines[1:])

    def median(own: list[list[float]], call: int) -> float:
        return statistics.median(both[call] for both in own)

    return [
        Timing(median(own, 0), median(own, 1), answers[index]) if own else None
        for index, own in enumerate(times)
    ]


@dataclass
class Usage:
    """What a whole process took: processor time, and peak memory, never less than this one's."""

    seconds: float
    megabytes: float
    status: int
    errors: str


def measured(command: Command, memory_cap: int) -> Usage:
    """Runs a command with its address space capped, as `ulimit -v` does."""

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (memory_cap, memory_cap))
        resource.setrlimit(resource.RLIMIT_CPU, (TIME_LIMIT, TIME_LIMIT))

    with tempfile.TemporaryFile("w+") as errors:
        # The benchmark starts no threads, so a function may safely run before the child does.
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors, preexec_fn=cap)  # noqa: PLW1509
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        seconds = usage.ru_utime + usage.ru_stime
        return Usage(seconds, usage.ru_maxrss / 1000, child.returncode, errors.read())
