"""The weights in CTranslate2's model.bin, and a change to them that makes processors agree."""

import struct
from typing import Any

import numpy as np

DTYPES = np.float32, np.int8  # by CTranslate2's number for each


def arrays_in(content: bytearray) -> dict[str, np.ndarray]:
    """Return views of the model's arrays, by name. A file that is cut short raises ValueError or struct.error."""
    at = 0

    def take(layout: str) -> tuple[Any, ...]:
        nonlocal at
        at += struct.calcsize(f"<{layout}")
        return struct.unpack_from(f"<{layout}", content, at - struct.calcsize(f"<{layout}"))

    _version, name_length = take("IH")
    arrays = {}
    for _array in range(take(f"{name_length}sII")[-1]):
        name, rank = take(f"{take('H')[0]}sB")
        *shape, dtype, size = take(f"{rank}IBI")
        if shape:
            arrays[name[:-1].decode()] = np.frombuffer(content, np.uint8, size, at).view(DTYPES[dtype]).reshape(shape)
        at += size
    return arrays


def without_overflow(content: bytearray) -> bytes:
    """Return the model with each row of weights scaled down until no two neighbours add up to more than 127.

    A processor without VNNI adds the products of two neighbours in 16 bits. Larger weights overflow there, which
    moves every vector by about 4%. These give the same integers on every processor.
    """
    arrays = arrays_in(content)
    for name, weights in arrays.items():
        if weights.dtype == np.int8 and "/layer_" in name:
            largest = np.abs(np.add(weights[:, ::2], weights[:, 1::2], dtype=np.int16)).max(axis=1)
            factors = np.float32(127) / np.maximum(largest, 127)
            weights[:] = np.rint(weights * factors[:, None])
            arrays[f"{name}_scale"] *= factors
    return bytes(content)
