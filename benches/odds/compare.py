"""The odds benchmark. `scripts/bench-odds` builds what it needs and runs it.

It fails if any answer is wrong. Times are reported, never judged.
"""

import argparse
import re
import statistics
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from peers import texts
from running import Command, Timing, measured, output, timed

HERE = Path(__file__).resolve().parent
TARGET = HERE.parents[1] / "target"
SANDTABLE = TARGET / "release/sandtable"

SIZES = {
    "total": 1000,
    "chain": 200,
    "guns": 20,
    "keep": 100,
    "paired": 10,
    "joint": 60,
    "duel": 40,
    "overkill": 60,
    "matching": 20,
    "countdown": 8,
}
# The problems of other kinds, by their files. Only icepool can state them.
KINDS = {
    "asked.dice": {
        "cancelling": 11, "different": 6, "pairs": 15, "mixed_set": 0, "flip": 0, "longest_run": 0,
        "best_two": 0, "few_low": 0, "second_chance": 0, "threes": 0, "melee": 4,
    },
    "kinds/faces.dice": {
        "straight": 20, "full_house": 20, "matched_total": 20, "lone_highest": 30, "widest": 20,
        "unblocked": 12, "majorities": 10, "outranked": 10, "sections": 20, "farkle": 20,
    },
    "kinds/cards.dice": {
        "of_a_kind": 13, "hand_total": 26, "best_three": 13, "card_run": 13, "initiative": 5,
        "tricks": 6, "activations": 40, "greatest_lead": 20, "sinking": 30, "modifiers": 10,
    },
    "kinds/mixed.dice": {
        "best_five": 5, "worst_three": 10, "mixed_hits": 100, "mixed_sets": 6, "mixed_pairs": 4,
        "loaded": 15, "three_rerolls": 100, "two_rerolls": 12, "passed_on": 50, "given_ones": 30,
        "given_sixes": 30,
    },
    "kinds/play.dice": {
        "yacht": 5, "spread": 6, "matches": 6, "overcharge": 30, "push": 50, "twist": 21,
        "command": 5, "targets": 6, "gunfight": 20, "spoiler": 5,
    },
}  # fmt: skip
PEERS = ["xdy", "eurydice", "dyce", "icepool"]
LARGE = [
    ("total", 4000, ["--exact"]),
    ("guns", 200, ["--exact"]),
    ("paired", 40, ["--exact"]),
    ("duel", 80, ["--exact"]),
    ("duel", 200, []),
    ("total", 100000, []),
]
MEMORY_CAP = 2 << 30


def ours(file: str, roll: str, n: int) -> Command:
    return [TARGET / "release/examples/time-solve", HERE / file, roll, str(n)]


def formulations(peer: str, problem: str, n: int) -> list[Command]:
    if peer in ("xdy", "eurydice"):
        written = texts.xdy(problem, n) if peer == "xdy" else texts.eurydice(problem, n)
        return [[TARGET / "peers/rust/release/examples" / peer, text] for text in written]
    script: Command = [sys.executable, "-B", HERE / "peers/timing.py", peer, problem]
    return [[*script, str(index), str(n)] for index in range(int(output(script)[0]))]


def rolls(file: str) -> list[str]:
    return re.findall(r"^roll (\w+)", (HERE / file).read_text(), re.MULTILINE)


def against_peers(problems: list[str], runs: int) -> Iterator[str]:
    print("Exact odds from source text: median milliseconds for the first call in a new process,")
    print("and the fastest peer's time over ours, for that call and for a second one")
    print(f"{'':<10}{'n':>5}", *(f"{tool:>10}" for tool in ["sandtable", *PEERS]), " first second")
    for problem, n in (it for it in SIZES.items() if it[0] in problems):
        entries = [(peer, command) for peer in PEERS for command in formulations(peer, problem, n)]
        own, *others = timed([ours("bench.dice", problem, n), *(it[1] for it in entries)], runs)
        done = [(peer, timing) for (peer, _), timing in zip(entries, others) if timing]
        if not own or not done:
            yield f"{problem} ran out of time"
            continue
        for peer, timing in done:
            if not timing.answer.agrees_with(own.answer):
                yield f"{peer} and sandtable disagree about {problem}"
        cells = {peer: "too slow" for peer, _ in entries}
        for peer, timing in sorted(done, key=lambda it: -it[1].first):
            cells[peer] = milliseconds(timing)
        first = min(timing.first for _, timing in done) / own.first
        second = min(timing.second for _, timing in done) / own.second
        row = [milliseconds(own), *(cells.get(peer, "-") for peer in PEERS)]
        print(f"{problem:<10}{n:>5}", *(f"{it:>10}" for it in row), f"{first:6.1f} {second:6.1f}")


def kinds(problems: list[str], runs: int) -> Iterator[str]:
    print("Faces, cards, unlike dice and best play: median milliseconds for a process's first call")
    print(f"{'':<16}{'n':>5}{'sandtable':>10}{'icepool':>10}  first second")
    for file, sizes in KINDS.items():
        for problem, n in (it for it in sizes.items() if it[0] in problems):
            source = (HERE / file).read_text().split(f"roll {problem}(")[1].split("\nroll ")[0]
            peer = "icepool_play" if " wants " in source else "icepool_faces"
            own, *others = timed([ours(file, problem, n), *formulations(peer, problem, n)], runs)
            done = [timing for timing in others if timing]
            if not own or not done:
                yield f"{problem} ran out of time"
                continue
            if not all(timing.answer.agrees_with(own.answer) for timing in done):
                yield f"icepool and sandtable disagree about {problem}"
            best = min(done, key=lambda timing: timing.first)
            print(
                f"{problem:<16}{n:>5}{milliseconds(own):>10}{milliseconds(best):>10}",
                f"{best.first / own.first:6.1f} {best.second / own.second:6.1f}",
            )


def commands(problems: list[str], runs: int) -> Iterator[str]:
    print("The whole of `sandtable odds --exact`, printing included: median processor milliseconds")
    print(f"{'':<10}{'n':>5}{'text':>10}{'json':>10}")
    for problem, n in (it for it in SIZES.items() if it[0] in problems):
        command: Command = [SANDTABLE, "odds", f"{HERE}/bench.dice:{problem}", f"n={n}", "--exact"]
        cells = []
        for form in ("text", "json"):
            usages = [measured([*command, "--format", form], MEMORY_CAP) for _ in range(runs)]
            cells.append(f"{1000 * statistics.median(it.seconds for it in usages):10.2f}")
            if usages[0].status != 0:
                yield f"{problem} was not solved: {usages[0].errors}"
        print(f"{problem:<10}{n:>5}", *cells, sep="")


def milliseconds(timing: Timing) -> str:
    return f"{1000 * timing.first:.{2 if timing.first < 0.1 else 0}f}"


def reworded(problems: list[str], runs: int) -> Iterator[str]:
    print("The same problems in other words (as) and with other dice (with), against the original")
    for problem, n in (it for it in SIZES.items() if it[0] in problems):
        file = f"reworded/{problem}.dice"
        names = [name for name in rolls(file) if name.startswith(f"{problem}_")]
        results = timed(
            [ours("bench.dice", problem, n), *(ours(file, it, n) for it in names)], runs
        )
        for name, timing in zip([problem, *names], results):
            if not timing or not results[0]:
                yield f"{name} ran out of time"
                continue
            print(
                f"{name:<28}{milliseconds(timing):>8} ms {timing.first / results[0].first:6.1f} x"
            )
            if "_as_" in name and not timing.answer.agrees_with(results[0].answer):
                yield f"{name} and {problem} disagree"


def large(problems: list[str], _runs: int) -> Iterator[str]:
    print("Large problems through `sandtable odds`, default budget (processor time, peak memory)")
    for problem, n, flags in (case for case in LARGE if case[0] in problems):
        target = f"{HERE}/bench.dice:{problem}"
        usage = measured([SANDTABLE, "odds", target, f"n={n}", *flags], MEMORY_CAP)
        print(
            f"{problem:<8}{n:>7} {' '.join(flags):<8}",
            f"{usage.seconds:6.2f} s {usage.megabytes:5.0f} MB",
        )
        if usage.status != 0:
            yield f"{problem} {n} was not solved: {usage.errors}"


def refusals(_problems: list[str], _runs: int) -> Iterator[str]:
    print("Refusals through `sandtable odds`, in 2 GB of address space (floats, then --exact)")
    cases = {text: [text] for text in ["1000000000d6", "d1000000000"]}
    cases["5,000 brackets"] = ["(" * 5000 + "d6" + ")" * 5000]
    cases |= {name: [f"{HERE}/beyond.dice:{name}", "n=1000"] for name in rolls("beyond.dice")}
    for name, words in cases.items():
        both = [measured([SANDTABLE, "odds", *words, *f], MEMORY_CAP) for f in ([], ["--exact"])]
        figures = (f"{usage.seconds:5.2f} s {usage.megabytes:4.0f} MB " for usage in both)
        print(f"{name:<28}", *figures, both[0].errors.partition("\n")[0])
        if any(usage.status <= 0 or not usage.errors.startswith("error") for usage in both):
            yield f"{name} was not refused in good order"


def main() -> None:
    parts: dict[str, Callable[[list[str], int], Iterator[str]]] = {
        "peers": against_peers,
        "kinds": kinds,
        "commands": commands,
        "reworded": reworded,
        "large": large,
        "refusals": refusals,
    }
    names = [*SIZES, *(name for sizes in KINDS.values() for name in sizes)]
    parser = argparse.ArgumentParser(prog="scripts/bench-odds")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; by default, all")
    parser.add_argument("--only", choices=names, action="append", help="just this problem")
    parser.add_argument("--runs", type=int, default=15, help="how often to time each tool")
    parser.add_argument("--no-build", action="store_true", help="use what was built last time")
    args = parser.parse_args()
    if not set(args.parts) <= set(parts) or args.runs < 1:
        parser.error(f"the parts are {', '.join(parts)}, and there must be at least one run")
    sys.set_int_max_str_digits(0)
    faults: list[str] = []
    for part in args.parts or parts:
        faults += parts[part](args.only or names, args.runs)
        print()
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
