"""Elimination and normal forms."""

import math
from dataclasses import replace

from cases import Case, Forms, Operand, parse_case
from families import Draw, Family, Range

SQUARE: Forms = {2: lambda n, bits: (Operand(n, n, bits), Operand(n, 1, 1))}
ANY_SHAPE: Forms = {**SQUARE, 3: lambda m, n, bits: (Operand(m, n, bits), Operand(n, 1, 1))}
SYSTEM: Forms = {3: lambda n, columns, bits: (Operand(n, n, bits), Operand(n, columns, bits))}

NORMAL_FORMS = ("hnf", "snf", "hnf_transform", "snf_transform")
OPERATIONS: dict[str, Forms] = {
    "solve": SYSTEM,
    **dict.fromkeys(("det", "inverse", "charpoly", "minpoly"), SQUARE),
    **dict.fromkeys(("rank", "rref", "fflu", "nullspace", *NORMAL_FORMS), ANY_SHAPE),
}

REGULAR = ("dense", "sparse", "laplacian", "vandermonde", "hilbert")
DEFICIENT = ("singular", "boundary", "half-rank")

# For each operation: the kinds of matrix, and a limit on n^3 times the bits in a row's length. The limits
# keep the peer to seconds a case.
Table = dict[str, tuple[tuple[str, ...], float]]
ELIMINATION: Table = {
    "det": (("dense", *REGULAR, "singular"), 1e9),
    "solve": (("dense", *REGULAR, "small-answer"), 1e9),
    "inverse": (("dense", *REGULAR), 3e7),
    "rank": (("dense", *DEFICIENT, "sparse"), 3e8),
    "rref": (("dense", *DEFICIENT, "vandermonde"), 1e8),
    "nullspace": (("dense", *DEFICIENT, "sparse"), 5e7),
    "charpoly": (("dense", *REGULAR, "singular"), 1e8),
}
# The entries of these grow with the dimension, so the peer takes minutes from dimension 200 on.
GROWING = ("vandermonde", "hilbert")
LARGE: Table = {
    name: (tuple(kind for kind in kinds if kind not in GROWING), 10 * limit)
    for name, (kinds, limit) in ELIMINATION.items()
}
LATTICES: Table = {
    name: ((*REGULAR, *DEFICIENT), 1e6 if "transform" in name else 4e6) for name in NORMAL_FORMS
}


def matrix_case(draw: Draw, table: Table, dimensions: Range) -> Case:
    """Sizes past the limit are drawn again. Echelon forms of full rank get more columns than rows."""
    operation = draw.variant(*table)
    kinds, limit = table[operation]
    kind = draw.variant(*kinds)
    while True:
        n, bits = draw.size(*dimensions), draw.size(1, 1000)
        own = {"laplacian": 1, "boundary": 1, "hilbert": 3 * n, "vandermonde": n * math.log2(n) / 2}
        # One prime settles a full rank, and the peer is nearly as quick on a small answer.
        quick = kind in ("boundary", "small-answer") or (operation == "rank" and kind not in DEFICIENT)
        work = n**3 * (own.get(kind, bits) + math.log2(n) / 2) / (30 if quick and table is LARGE else 1)
        if work <= limit or (n == dimensions[0] and table is not LARGE):
            break
    bits = 1 if kind in own else bits
    if operation == "solve":
        return Case(operation, (n, draw.variant(1, draw.size(1, min(n, 30))), bits), kind)
    if operation in ("rref", "nullspace") and kind not in DEFICIENT:
        return Case(operation, (n, n + draw.size(1, n), bits), kind)
    return Case(operation, (n, bits), kind)


# Calls that take chert over 50 ms, for the gain from threads. The peer takes far longer on most.
LONG_CALLS = """
charpoly:100,1:hilbert charpoly:60,1000 charpoly:300,10 charpoly:500,1:laplacian det:900,10 det:160,1000
det:320,200 det:1300,1:laplacian det:800,10:sparse det:900,10:singular det:170,1:hilbert
det:110,1:vandermonde solve:900,1,10 solve:150,1,1000 solve:300,20,30 solve:1300,1,1:laplacian
solve:280,1,1:vandermonde solve:2000,1,10:small-answer inverse:230,10 inverse:60,500 inverse:330,1:laplacian
inverse:180,1:hilbert rank:2000,10 rank:450,10:half-rank rank:800,10:singular rank:130,500:half-rank
rank:2000,3:sparse rref:230,400,10 rref:400,10:half-rank rref:2000,1:boundary nullspace:230,400,10
nullspace:800,10:singular hnf:750,10 hnf:130,1000 hnf:180,1:vandermonde hnf:150,1:hilbert
hnf:800,1:laplacian hnf:450,10:sparse hnf:400,10:half-rank snf:750,10 snf:1000,1:laplacian snf:120,1:hilbert
hnf_transform:200,10 hnf_transform:150,1:vandermonde hnf_transform:1500,1:boundary
hnf_transform:270,10:half-rank snf_transform:200,10 snf_transform:300,1:laplacian
"""


def long_call(draw: Draw) -> Case:
    """The dimension is raised by up to a fifth."""
    case = parse_case(draw.variant(*LONG_CALLS.split()))
    return replace(case, sizes=(draw.size(case.sizes[0], case.sizes[0] * 6 // 5), *case.sizes[1:]))


FAMILIES: dict[str, Family] = {
    "elimination": Family(
        "det, solve, inverse, rank, rref, nullspace and charpoly, from dimension 30",
        lambda draw: matrix_case(draw, ELIMINATION, (30, 2000)),
    ),
    "large-elimination": Family(
        "the same from dimension 200, where the peer takes up to 20 seconds a call",
        lambda draw: matrix_case(draw, LARGE, (200, 2000)),
    ),
    "normal-forms": Family(
        "Hermite and Smith forms, with and without transforms; dimensions from 30",
        lambda draw: matrix_case(draw, LATTICES, (30, 2000)),
    ),
    "long-elimination": Family("all of those, in calls of over 50 ms; run it without the peer", long_call),
    "small-systems": Family(
        "all of those, in dimensions 2 to 29",
        lambda draw: matrix_case(draw, {**ELIMINATION, **LATTICES}, (2, 29)),
    ),
}
