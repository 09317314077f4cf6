"""The problems for icepool."""

from fractions import Fraction
from functools import cache

import icepool
from icepool import Die, d3, d6, d10
from texts import PAIR
from timing import Problems

type Pair = tuple[int, int]


def chain(n: int) -> Die[int]:
    once = d6.reroll([1], depth=1)
    return n @ ((once >= 4) * (once >= 3) * (d6 < 5)).simplify()


def guns(n: int) -> Die[int]:
    shot = Die({0: 36, 1: 30, 2: 5, 3: 1})
    return n @ (d6 @ (shot @ d3)).simplify()


def duel(n: int) -> Die[int]:
    """States move on in order of the figures left, and a volley that kills nobody is left out."""

    @cache
    def left(figures: int, firers: int) -> Die[int]:
        return (figures - firers @ Die({0: 2, 1: 1})).clip(0, None)

    def volley(state: Pair, level: int) -> Pair | Die[Pair]:
        red, blue = state
        if red + blue != level or not red or not blue:
            return state
        reds, blues = left(red, blue).items(), left(blue, red).items()
        return Die({(r, b): x * y for r, x in reds for b, y in blues if (r, b) != state})

    states = Die([(n, n)])
    for level in range(2 * n, 1, -1):
        states = states.map(volley, level, star=False)
    return states.map(sum, star=False)


def overkill(n: int) -> Die[int]:
    """The state is 3 * slain + wounds."""
    damage = Die({1: 1, 2: 1, 3: 4})
    return (
        Die([0]).map(lambda state, hit: min(state + hit, state // 3 * 3 + 3), damage, repeat=n) // 3
    )


def countdown(n: int) -> Fraction:
    """Only the mean. State 0 is the end, and all the later phases are one state."""
    sixes = 5 @ (d6 == 6)
    early, late = sixes >= 3, sixes >= 2

    def play(phase: int) -> int | Die[int]:
        return phase and (early if phase <= n else late).if_else(0, min(phase, n) + 1)

    return Fraction(icepool.mean_time_to_absorb(play, 1))


PROBLEMS: Problems = {
    "total": [lambda n: n @ d6],
    "chain": [chain],
    "guns": [guns],
    "keep": [lambda n: d10.highest(n, n // 10)],
    "paired": [lambda n: d6.pool(n).sort_pair(">", d6.pool(n)).size()],
    "joint": [lambda n: n @ Die({1: 1, 0: 2, PAIR: 3})],
    "duel": [duel],
    "overkill": [overkill],
    "matching": [lambda n: d10.pool(n).largest_count()],
    "countdown": [countdown],
}
