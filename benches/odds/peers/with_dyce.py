"""The problems for dyce."""

import warnings
from functools import cache

from dyce import H, P
from dyce.h import aggregate_weighted
from dyce.p import survey_outcome_order_descending as descending
from texts import PAIR, PHASES
from timing import Problems

type Pair = tuple[int, int]

# `survey` warns that it is experimental.
warnings.simplefilter("ignore")


def doubling(n: int, die: H[int]) -> H[int]:
    if n == 1:
        return die
    half = doubling(n // 2, die)
    return half + half + die if n % 2 else half + half


def attack() -> H[int]:
    once = aggregate_weighted((H(6) if face == 1 else face, 1) for face in H(6))
    return (once.ge(4) * once.ge(3) * H(6).lt(5)).lowest_terms()


def binomial(n: int) -> H[int]:
    die = attack()
    return H({k: die.exactly_k_times_in_n(1, n, k) for k in range(n + 1)})


def gun() -> H[int]:
    shot = H({0: 36, 1: 30, 2: 5, 3: 1})
    harm = aggregate_weighted((hits @ H(3) if hits else 0, ways) for hits, ways in shot.items())
    return aggregate_weighted((shots @ harm, 1) for shots in H(6)).lowest_terms()


def keep(n: int) -> H[int]:
    def add(state: Pair, face: int, count: int) -> Pair:
        taken = min(count, state[0])
        return state[0] - taken, state[1] + face * taken

    pool = n @ P(10)
    return pool.survey(
        accumulate=add, initial=(n // 10, 0), order=descending, settle=lambda s: s[1]
    )


def paired(n: int) -> H[int]:
    """Their dice show odd numbers, so that they come first in a tie."""

    def pair(state: Pair, face: int, count: int) -> Pair:
        wins, lead = state
        if face % 2:
            return wins + max(0, min(lead, count)), lead - count
        return wins, lead + count

    pool = P(n @ P(2 * H(6)), n @ P(2 * H(6) + 1))
    return pool.survey(accumulate=pair, initial=(0, 0), order=descending, settle=lambda s: s[0])


def duel(n: int) -> H[int]:
    """States move on in order of the figures left, and a volley that kills nobody is left out."""

    @cache
    def left(figures: int, firers: int) -> H[int]:
        return (firers @ H({0: 2, 1: 1})).apply(lambda kills: max(0, figures - kills))

    def volley(red: int, blue: int) -> H[Pair]:
        reds, blues = left(red, blue).items(), left(blue, red).items()
        return H({(r, b): x * y for r, x in reds for b, y in blues if (r, b) != (red, blue)})

    states = H({(n, n): 1})
    for level in range(2 * n, 1, -1):
        states = aggregate_weighted(
            (volley(*state) if sum(state) == level and min(state) else state, ways)
            for state, ways in states.items()
        )
    return states.apply(sum)


def overkill(n: int) -> H[int]:
    """The state is 3 * slain + wounds."""
    states, damage = H({0: 1}), H({1: 1, 2: 1, 3: 4})
    for _ in range(n):
        states = states.apply(lambda state, hit: min(state + hit, state // 3 * 3 + 3), damage)
    return states // 3


def matching(n: int) -> H[int]:
    pool = n @ P(10)
    return pool.survey(
        accumulate=lambda most, _, count: max(most, count), initial=0, order=descending
    )


def countdown(n: int) -> H[int]:
    sixes = 5 @ H(6).eq(6)
    early, late = sixes.ge(3).lowest_terms(), sixes.ge(2).lowest_terms()
    phases = H({PHASES + 1: 1})
    for phase in range(PHASES, 0, -1):
        ends = early if phase <= n else late
        phases = aggregate_weighted([(phase, ends[True]), (phases, ends[False])])
    return phases


PROBLEMS: Problems = {
    "total": [lambda n: n @ H(6), lambda n: doubling(n, H(6))],
    "chain": [lambda n: n @ attack(), binomial],
    "guns": [lambda n: n @ gun(), lambda n: doubling(n, gun())],
    "keep": [keep, lambda n: (n @ P(10)).at(slice(-(n // 10), None))],
    "paired": [paired],
    "joint": [lambda n: n @ H({1: 1, 0: 2, PAIR: 3})],
    "duel": [duel],
    "overkill": [overkill],
    "matching": [matching],
    "countdown": [countdown],
}
