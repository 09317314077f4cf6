"""The problems with choices. Icepool has none, so each is a recursion in Python over its dice.

Each gives only the mean under best play, exactly, with its states and options cut down by hand.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache
from itertools import combinations
from typing import Any

from icepool import Die, d6
from timing import Problems

type Dice = tuple[int, ...]


def mean(die: Die[Any], worth: Callable[..., Any]) -> Fraction:
    return Fraction(sum(worth(it) * ways for it, ways in die.items()), die.denominator())


@cache
def throws(n: int) -> Die[Dice]:
    return d6.pool(n).expand()


@cache
def hits(n: int, needs: int) -> Die[int]:
    return n @ (d6 >= needs).simplify()


def keeps(dice: Dice, fewest: int = 0) -> Iterable[Dice]:
    return {kept for size in range(fewest, len(dice) + 1) for kept in combinations(dice, size)}


def rethrown(
    n: int,
    worth: Callable[[Dice], Fraction | int],
    fewest: int = 0,
    best: Callable[[Iterable[Fraction]], Fraction] = max,
) -> Callable[[Dice], Fraction]:
    """The worth of some dice, if all but `fewest` of them may be thrown again."""

    @cache
    def keeping(kept: Dice) -> Fraction:
        return mean(throws(n - len(kept)), lambda new: worth(tuple(sorted(kept + new))))

    return cache(lambda dice: best(map(keeping, keeps(dice, fewest))))


@cache
def largest_set(dice: Dice) -> int:
    return max(Counter(dice).values())


def threes(_: int) -> Fraction:
    """Only the lowest dice are ever kept, and the total so far makes no difference."""

    @cache
    def rest(n: int) -> Fraction | int:
        if n == 0:
            return 0
        after = [rest(n - kept) for kept in range(1, n + 1)]
        return mean(
            Die([1, 2, 0, 4, 5, 6]).pool(n).expand(),
            lambda dice: min(sum(dice[: kept + 1]) + it for kept, it in enumerate(after)),
        )

    return Fraction(rest(5))


def melee(n: int) -> Fraction:
    """A fighter is his hits, his criticals and his wounds. The worth is to the one who acts."""

    @cache
    def fight(own: Dice, other: Dice) -> int:
        (hit, crit, wounds), (his_hit, his_crit, his_wounds) = own, other
        if hit + crit == 0:
            return -fight(other, own) if his_hit + his_crit else 0
        worths = []
        for left, damage in ((hit - 1, crit, wounds), 3), ((hit, crit - 1, wounds), 5):
            if min(left[:2]) >= 0:
                if his_wounds <= damage:
                    return 1
                worths.append(-fight((his_hit, his_crit, his_wounds - damage), left))
                if his_hit:
                    worths.append(-fight((his_hit - 1, his_crit, his_wounds), left))
                if his_crit and damage == 5:
                    worths.append(-fight((his_hit, his_crit - 1, his_wounds), left))
        return max(worths)

    dice = (n @ Die({0: 2, 100: 3, 1: 1})).map(lambda it: (*divmod(it, 100), 8))
    return 1 + mean(dice, lambda own: mean(dice, lambda other: fight(own, other)))


def overcharge(n: int) -> Fraction:
    again = [count @ Die({-1: 1, 0: 2, 1: 3}) for count in range(n + 1)]
    return mean(
        hits(n, 4),
        lambda got: max(it.probability(">=", n * 2 // 3 - got) for it in again[: n - got + 1]),
    )


def push(n: int) -> Fraction:
    @cache
    def throw(turns: int, banked: int, score: int) -> Fraction | int:
        def after(die: int) -> Fraction | int:
            if die == 1:
                return throw(turns - 1, banked, 0)
            total = score + die
            return 1 if banked + total >= n else choose(turns, banked, total)

        return mean(d6, after) if turns else 0

    @cache
    def choose(turns: int, banked: int, score: int) -> Fraction | int:
        return max(throw(turns - 1, banked + score, 0), throw(turns, banked, score))

    return Fraction(throw(5, 0, 0))


def twist(n: int) -> Fraction:
    @cache
    def worth(deck: Dice, total: int) -> Fraction | int:
        ranks = [(rank, left) for rank, left in enumerate(deck[: n - total]) if left]
        drawn = sum(
            left * worth((*deck[:rank], left - 1, *deck[rank + 1 :]), total + rank + 1)
            for rank, left in ranks
        )
        twisting = Fraction(drawn, sum(deck))
        return total if twisting <= total else twisting  # noqa: FURB136

    return Fraction(worth((4,) * 10, 0))


def command(n: int) -> Fraction:
    @cache
    def forced(volleys: int, points: int, needs: int) -> Fraction:
        return mean(hits(6, 4), lambda got: worth(volleys - 1, points, needs - got))

    @cache
    def worth(volleys: int, points: int, needs: int) -> Fraction | int:
        if needs <= 0 or needs > 6 * volleys:
            return int(needs <= 0)
        again = forced(volleys, points - 1, needs) if points else 0
        return mean(hits(6, 4), lambda got: max(again, worth(volleys - 1, points, needs - got)))

    return Fraction(worth(10, n, 38))


def targets(n: int) -> Fraction:
    @cache
    def at_horse(turns: int, foot: int, horse: int, guns: int) -> Fraction:
        return mean(hits(guns, 5), lambda got: worth(turns - 1, foot, max(0, horse - got)))

    @cache
    def worth(turns: int, foot: int, horse: int) -> Fraction | int:
        if foot + horse == 0 or foot + horse > turns * n:
            return int(foot + horse == 0)
        return max(
            mean(
                hits(guns, 3), lambda got, k=guns: at_horse(turns, max(0, foot - got), horse, n - k)
            )
            for guns in range(n + 1)
        )

    return Fraction(worth(6, 2 * n, n))


def gunfight(n: int) -> Fraction:
    """Two misses bring the same state back, which is solved by hand for each pair of weapons."""
    weapons = [((d6 >= 4).probability(True), 1), ((d6 == 6).probability(True), 3)]

    @cache
    def wins(own: int, other: int) -> Fraction | int:
        if own <= 0:
            return 0
        mine = [(p, 1 - wins(other - damage, own)) for p, damage in weapons]
        his = [(q, wins(own - damage, other)) for q, damage in weapons]
        best: Fraction = max(
            min((p * hit + (1 - p) * q * hurt) / (p + q - p * q) for q, hurt in his)
            for p, hit in mine
        )
        return best

    return Fraction(wins(n, n))


def matched(dice: Dice) -> int:
    return sum(count for count in Counter(dice).values() if count > 1)


PROBLEMS: Problems = {
    "second_chance": [lambda _: mean(throws(3), rethrown(3, lambda it: it[0] + it[1] >= 6))],
    "threes": [threes],
    "melee": [melee],
    "yacht": [lambda n: mean(throws(n), rethrown(n, rethrown(n, largest_set)))],
    "spread": [lambda n: mean(throws(n), rethrown(n, lambda dice: len(set(dice))))],
    "matches": [lambda n: mean(throws(n), rethrown(n, cache(matched), n - 2))],
    "overcharge": [overcharge],
    "push": [push],
    "twist": [twist],
    "command": [command],
    "targets": [targets],
    "gunfight": [gunfight],
    "spoiler": [lambda n: mean(throws(n), rethrown(n, rethrown(n, largest_set, n - 1, min)))],
}
