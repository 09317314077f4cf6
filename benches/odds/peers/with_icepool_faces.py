"""Pools and hands for icepool: the problems of asked.dice and kinds/ that have no choices.

Each is given in every form that might be the quickest, with the state cut down by hand.
"""

import math
from collections.abc import Callable
from typing import Any

import icepool
from icepool import Deck, Die, Order, Pool, d, d4, d6, d8, d10, d12, d20
from timing import Problems

RANKS = Deck(range(1, 14), times=4)


def sweep(
    step: Callable[..., Any], start: Any, *pools: Any, order: Order | None = None
) -> Die[Any]:
    """Takes `step(state, face, *counts)` over the faces, in icepool's own order unless told."""

    class Sweep(icepool.MultisetEvaluator):  # type: ignore[misc]
        def initial_state(self, given: Order, *_: Any, **__: Any) -> Any:
            if order is not None and given != order:
                raise icepool.UnsupportedOrder
            return start

        def next_state(self, state: Any, _order: Order, face: int, *counts: int) -> Any:
            return step(state, face, *counts)

    return Sweep().evaluate(*pools)


def added(score: Callable[..., int], *pools: Any) -> Die[int]:
    return sweep(lambda total, face, *counts: total + score(face, *counts), 0, *pools)


def chain(start: Any, step: Callable[[Any], Any], rounds: int) -> Die[Any]:
    states = Die([start])
    for _ in range(rounds):
        states = states.map(step, star=False)
    return states


def cancelling(n: int) -> Die[int]:
    def step(best: int, face: int, mine: int, his: int) -> int:
        return max(best, face + (mine - his - 1) * (face == 6)) if mine > his else best

    return sweep(step, 0, d6.pool(n), d6.pool(n))


def longest_run(_: int) -> Die[int]:
    def draw(state: tuple[int, int, int, int]) -> Die[Any]:
        mine, his, run, longest = state
        longer = (mine, his - 1, run + 1, max(longest, run + 1))
        return Die({(mine - 1, his, 0, longest): mine, longer: his})

    return chain((12, 16, 0, 0), draw, 28).marginals[3]


def few_low(_: int) -> Die[bool]:
    counts = 17 @ Die({100: 6, 0: 5, 1: 9})
    return counts.reroll(lambda both: both < 1000, depth="inf") % 100 <= 4


def full_house(n: int) -> Die[bool]:
    def step(state: tuple[bool, int], _: int, count: int) -> tuple[bool, int]:
        return state[0] or count >= 3, min(2, state[1] + (count >= 2))

    return sweep(step, (False, 0), d10.pool(n)).map(lambda three, sets: three and sets == 2)


def outranked(n: int) -> Die[int]:
    def step(left: int, _: int, attack: int, defence: int) -> int:
        return max(0, left + attack - defence)

    return sweep(step, 0, d10.pool(n), d10.pool(n), order=Order.Ascending)


def farkle(face: int, count: int) -> int:
    return count // 3 * (1000 if face == 1 else 100 * face) + count % 3 * {1: 100, 5: 50}.get(
        face, 0
    )


def initiative(n: int) -> Die[int]:
    def step(tops: tuple[int, int], rank: int, *counts: Any) -> tuple[int, int]:
        mine, his = counts
        return max(tops[0], rank * (mine > 0)), max(tops[1], rank * (his > 0))

    hands = RANKS.deal((n, n))
    return sweep(lambda tops, rank, both: step(tops, rank, *both), (0, 0), hands).map(
        lambda mine, his: mine - his
    )


def tricks(n: int) -> Die[int]:
    def step(state: tuple[int, int], _: int, both: Any) -> tuple[int, int]:
        (wins, lead), (mine, his) = state, both
        return wins + max(0, min(lead, his)), lead + mine - his

    hands = Deck(range(1, 11), times=4).deal((n, n))
    return sweep(step, (0, 0), hands, order=Order.Descending).marginals[0]


def activations(n: int) -> Die[int]:
    """Their tokens make no difference, and are left out."""

    def draw(state: tuple[int, int]) -> Any:
        ours, ends = state
        return Die({(ours - 1, ends): ours, (ours, ends - 1): ends}) if ends else state

    return n - chain((n, 2), draw, n + 2).marginals[0]


def greatest_lead(n: int) -> Die[int]:
    def draw(state: tuple[int, int, int]) -> Die[Any]:
        ours, theirs, most = state
        ahead = (ours - 1, theirs, max(most, theirs - ours + 1))
        return Die({ahead: ours, (ours, theirs - 1, most): theirs})

    return chain((n, n, 0), draw, 2 * n).marginals[2]


def sinking(n: int) -> Die[int]:
    """It takes more than k cards if a hand of k comes to less than n."""
    deck = Deck({0: 8, 1: 10, 2: 8, 3: 6, 4: 4})
    afloat = [(deck.deal(cards).sum() < n).probability(True) for cards in range(deck.size() + 1)]
    chances = {cards + 1: afloat[cards] - afloat[cards + 1] for cards in range(deck.size())}
    whole = math.lcm(*(p.denominator for p in chances.values()))
    return Die({cards: int(p * whole) for cards, p in chances.items() if p})


def three_rerolls(n: int) -> Die[int]:
    hit = (d6 >= 4).simplify()
    return (n @ hit).map(lambda hits: hits + min(3, n - hits) @ hit)


def given_ones(n: int) -> Die[int]:
    """By the number of ones, the other dice being from 2 to 10."""
    others = d(9) + 1
    ones = (n @ (d10 == 1)).reroll([0, 1], depth="inf")
    return ones.map(lambda k: others.highest(n - k, 3) + max(0, 3 - (n - k)))


def given_sixes(n: int) -> Die[int]:
    both = n @ d6.map(lambda face: face + 10_000 * ((face == 6) - (face == 1)))
    return both.reroll(lambda it: it < 10_000, depth="inf") % 10_000


def alike(n: int, *dice: Die[int]) -> Pool[int]:
    return Pool(dict.fromkeys(dice, n))


PROBLEMS: Problems = {
    "cancelling": [cancelling],
    "different": [lambda _: d20.pool(6).unique().size()],
    "pairs": [
        lambda n: (d10.pool(n) // 2).size(),
        lambda n: added(lambda _, k: k // 2, d10.pool(n)),
    ],
    "mixed_set": [lambda _: Pool({d12: 3, d10: 2, d8: 1}).largest_count()],
    "flip": [
        lambda _: (
            sweep(
                lambda best, card, k: 99 if k and not card else max(best, card * (k > 0)),
                0,
                Deck([0, *list(range(1, 14)) * 4, 14]).deal(4),
            )
            % 99
        )
    ],
    "longest_run": [longest_run],
    "best_two": [lambda _: Pool([d10, d8, d6, d6]).highest(2).sum()],
    "few_low": [few_low],
    "straight": [lambda n: d12.pool(n).largest_straight()],
    "full_house": [full_house],
    "matched_total": [
        lambda n: d10.pool(n).keep_counts(">=", 2).sum(),
        lambda n: added(lambda face, k: face * k * (k > 1), d10.pool(n)),
    ],
    "lone_highest": [
        lambda n: sweep(lambda best, face, k: max(best, face * (k == 1)), 0, d20.pool(n))
    ],
    "widest": [lambda n: sweep(lambda best, face, k: max(best, 100 * k + face), 0, d10.pool(n))],
    "unblocked": [
        lambda n: (d6.pool(n) - d6.pool(n)).size(),
        lambda n: added(lambda _, a, b: max(0, a - b), d6.pool(n), d6.pool(n)),
    ],
    "majorities": [lambda n: added(lambda _, a, b: (a > b) - (a < b), d8.pool(n), d8.pool(n))],
    "outranked": [outranked],
    "sections": [lambda n: added(lambda _, k: 100 * (k >= 3) + (k == 0), d8.pool(n))],
    "farkle": [lambda n: added(farkle, d6.pool(n))],
    "of_a_kind": [lambda n: RANKS.deal(n).largest_count()],
    "hand_total": [lambda n: RANKS.deal(n).sum()],
    "best_three": [lambda n: RANKS.deal(n).highest(3).sum()],
    "card_run": [lambda n: RANKS.deal(n).largest_straight()],
    "initiative": [initiative],
    "tricks": [tricks],
    "activations": [activations],
    "greatest_lead": [greatest_lead],
    "sinking": [sinking],
    "modifiers": [lambda n: Deck({0: 1, 1: 1, 2: 5, 3: 6, 4: 5, 5: 1, 6: 1}).deal(n).sum()],
    "best_five": [lambda n: alike(n, d6, d8, d10, d12).highest(5).sum()],
    "worst_three": [lambda n: alike(n, d4, d8, d20).lowest(3).sum()],
    "mixed_hits": [
        lambda n: sum(n @ die.map(lambda it: 4 <= it <= 8).simplify() for die in (d6, d8, d10))
    ],
    "mixed_sets": [lambda n: alike(n, d6, d8, d12).largest_count()],
    "mixed_pairs": [lambda n: alike(n, d8, d6).sort_pair(">", alike(n, d10, d4)).size()],
    "loaded": [lambda n: alike(n, Die([1, 1, 1, 3, 3, 4, 8]), d6).highest(4).sum()],
    "three_rerolls": [three_rerolls],
    "two_rerolls": [lambda n: d6.reroll_to_pool(n, [1, 2], max_rerolls=2, mode="low").sum()],
    "passed_on": [
        lambda n: sum(n @ die.map(lambda it: (it >= 5) + (it >= 8)) for die in (d8, d12))
    ],
    "given_ones": [given_ones],
    "given_sixes": [given_sixes],
}
