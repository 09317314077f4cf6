"""Times a Python peer as timing.rs does, and prints as solve.rs does. Imports are not timed.

With `PEER PROBLEM`, prints how many formulations there are. With `INDEX N` too, times one of them.
"""

import importlib
import sys
import time
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

# The weight of each outcome, or only the mean.
type Odds = Mapping[Any, int] | Fraction
type Problems = dict[str, list[Callable[[int], Odds]]]


def load(peer: str) -> Problems:
    """Imports a peer afresh, which empties all its caches."""
    packages = (peer.split("_")[0], f"with_{peer}")
    for name in [name for name in sys.modules if name.split(".")[0] in packages]:
        del sys.modules[name]
    problems: Problems = importlib.import_module(f"with_{peer}").PROBLEMS
    return problems


def timed(peer: str, problem: str, index: str, n: str) -> tuple[float, Odds]:
    solve = load(peer)[problem][int(index)]
    start = time.process_time()
    odds = solve(int(n))
    return time.process_time() - start, odds


def main(args: list[str]) -> None:
    if len(args) == 2:
        print(len(load(args[0])[args[1]]))
        return
    sys.setrecursionlimit(10_000)
    first, odds = timed(*args)
    print(first, timed(*args)[0] if first < 1 else first)

    sys.set_int_max_str_digits(0)
    if isinstance(odds, Fraction):
        print(f"mean {odds}")
        return
    print(sum(odds.values()))
    for outcome, weight in odds.items():
        print(int(outcome), weight)


if __name__ == "__main__":
    main(sys.argv[1:])
