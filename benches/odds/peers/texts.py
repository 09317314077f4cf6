"""The problems in the languages of xdy and eurydice_engine, each in every way worth trying.

xdy has no loops and sorts dice only to drop some, so it cannot state five of them.
"""

# Where a peer is quicker with one number than with a pair, `joint` gives `PAIR * hits + ones`.
PAIR = 61

# After so many phases, less than 1e-12 of `countdown` is still open, and Sandtable stops.
PHASES = 134


def faces(*counts: int) -> str:
    """The faces of a die with so many 0s, so many 1s, and so on."""
    return ",".join(str(face) for face, count in enumerate(counts) for _ in range(count))


def xdy(problem: str, n: int) -> list[str]:
    """xdy has no rerolls or explosions, so those are worked into special dice for it."""
    shot = faces(36, 30, 5, 1)
    return {
        "total": [f"{n}D6"],
        "chain": [
            f"(({n}D[{faces(5, 7)}])D[{faces(2, 7)}])D[{faces(1, 2)}]",
            f"{n}D[{faces(113, 49)}]",
        ],
        "guns": [f"(({n}D6)D[{shot}])D3", " + ".join([f"((1D6)D[{shot}])D3"] * n)],
        "keep": [f"{n}D10 drop lowest {n - n // 10}"],
        "joint": [f"{n}D[1,0,0,{PAIR},{PAIR},{PAIR}]"],
    }.get(problem, [])


CHAIN = """
ONCE: d{1, 2:7, 3:7, 4:7, 5:7, 6:7}
output Nd((ONCE >= 4) * (ONCE >= 3) * (d6 < 5))
"""

GUN = """
SHOT: d{0:36, 1:30, 2:5, 3}
HARM: SHOTd(d3)
GUN: (d6)dHARM
"""

PAIRED = """
function: ours S:n faces F:n { result: S + [tuple -1 0 0] * ([field 1 of S]d(dF = 1)) }
function: theirs S:n faces F:n { result: [meet S with [field 2 of S]d(dF = 1)] }
function: meet S:n with C:n {
  LEAD: [field 2 of S] - [field 1 of S]
  result: S + [tuple 0 (0 - C) [highest of 0 and [lowest of LEAD and C]]]
}
S: [tuple N N 0]
loop I over {0..5} { S: [ours [theirs S faces 6 - I] faces 6 - I] }
output [field 3 of S]
"""

DUEL = """
function: left R:n B:n after X:n Y:n {
  if X + Y = 0 { result: d{} }
  result: [tuple [highest of 0 and R - X] [highest of 0 and B - Y]]
}
function: volley S:n at LEVEL:n {
  R: [field 1 of S]
  B: [field 2 of S]
  if R + B != LEVEL | R = 0 | B = 0 { result: S }
  result: [left R B after Bd{0, 0, 1} Rd{0, 0, 1}]
}
function: survivors S:n { result: [field 1 of S] + [field 2 of S] }
S: [tuple N N]
loop I over {0..2 * N - 2} { S: [volley S at 2 * N - I] }
output [survivors S]
"""

OVERKILL = """
function: hit S:n for D:n { result: [lowest of S + D and S / 3 * 3 + 3] }
S: 0
loop I over {1..N} { S: [hit S for d{1, 2, 3:4}] }
output S / 3
"""

MATCHING = """
function: deal S:n faces F:n { result: [note S count [field 1 of S]d(dF = 1)] }
function: note S:n count C:n {
  result: [tuple [field 1 of S] - C [highest of C and [field 2 of S]]]
}
S: [tuple N 0]
loop I over {0..9} { S: [deal S faces 10 - I] }
output [field 2 of S]
"""

COUNTDOWN = f"""
SIXES: 5d(d6 = 6)
EARLY: SIXES >= 3
LATE: SIXES >= 2
T: d{{1}}
loop I over {{N + 1..{PHASES}}} {{ T: [choose d{{1}} if LATE else T + 1] }}
loop I over {{1..N}} {{ T: [choose d{{1}} if EARLY else T + 1] }}
output T
"""


def eurydice(problem: str, n: int) -> list[str]:
    """Loops and sweeps over faces are ordered by hand, which is far quicker than recursion."""
    texts = {
        "total": ["output Nd6"],
        "chain": [CHAIN, "output Nd{0:113, 1:49}"],
        "guns": [GUN + "output NdGUN", GUN + "T: 0 loop I over {1..N} { T: T + GUN } output T"],
        "keep": ["output [highest N / 10 of Nd10]"],
        "paired": [PAIRED],
        "joint": [
            "output Nd{[tuple 0 1], [tuple 0 0]:2, [tuple 1 0]:3}",
            f"output Nd{{1, 0:2, {PAIR}:3}}",
        ],
        "duel": [DUEL],
        "overkill": [OVERKILL],
        "matching": [MATCHING],
        "countdown": [COUNTDOWN],
    }
    return [f"N: {n}\n{text}" for text in texts[problem]]
