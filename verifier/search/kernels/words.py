"""Sets as rows of 64-bit words, and the way from masks to words and back."""

from collections.abc import Sequence
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verifier.compiled import compiled_inline

Words = NDArray[np.uint64]
Numbers = NDArray[np.int32]
# A tuple with an item for each word of a set. Its length is part of its type, so Numba compiles a
# kernel for each length, with the loops over the words unrolled. That is several times as fast.
Width = tuple[int, ...]
ONE = np.uint64(1)
# Numba compiles a function anew for each integer type it is called with, so all get this one.
as_int: Any = np.int64
# An index without a sign spares Numba the test for one that counts from the end.
as_index: Any = np.uint32


def width_for(holes: int) -> Width:
    """The words for so many holes. It is a power of two, so that few versions are compiled."""
    words = ceil(holes / 64)
    return (0,) * (1 << (words - 1).bit_length())


def empty_sets(width: Width, *shape: int) -> Words:
    return np.zeros((*shape, len(width)), np.uint64)


def zeros(*shape: int) -> Numbers:
    return np.zeros(shape, np.int32)


def to_words(sets: Sequence[int], width: Width) -> Words:
    if len(width) == 1:
        return np.array(sets, np.uint64).reshape(len(sets), 1)
    data = b"".join([holes.to_bytes(8 * len(width), "little") for holes in sets])
    return np.frombuffer(data, "<u8").astype(np.uint64).reshape(len(sets), len(width))


def to_masks(words: Words) -> list[int]:
    """Each row as one integer. Its last word has the highest bits."""
    masks: list[int] = words[:, -1].tolist()
    for column in words.T[-2::-1]:
        masks = [high << 64 | low for high, low in zip(masks, column.tolist(), strict=True)]
    return masks


@compiled_inline
def bit_count(word: Any) -> Any:
    # LLVM knows this idiom, and makes it one instruction.
    word -= (word >> ONE) & np.uint64(0x5555555555555555)
    pairs = np.uint64(0x3333333333333333)
    word = (word & pairs) + ((word >> np.uint64(2)) & pairs)
    word = (word + (word >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return as_int((word * np.uint64(0x0101010101010101)) >> np.uint64(56))


@compiled_inline
def lowest_bit(word: Any) -> Any:
    """The place of the lowest bit of a word that is not 0."""
    return bit_count(~word & (word - ONE))


@compiled_inline
def bit_of(hole: int) -> Any:
    """The hole's bit, within word `hole >> 6` of a set."""
    return ONE << np.uint64(hole & 63)


@compiled_inline
def has(sets: Words, row: int, hole: int) -> Any:
    """1 if `sets[row]` has the hole, or else 0. A number lets the callers do without a branch."""
    return as_int((sets[row, hole >> 6] >> np.uint64(hole & 63)) & ONE)


@compiled_inline
def is_inside(inner: Words, inner_row: int, outer: Words, outer_row: int, width: Width) -> Any:
    outside = np.uint64(0)
    for word in range(len(width)):
        outside |= inner[inner_row, word] & ~outer[outer_row, word]
    return outside == 0


@compiled_inline
def copy_set(source: Words, source_row: int, target: Words, target_row: int, width: Width) -> None:
    for word in range(len(width)):
        target[target_row, word] = source[source_row, word]
