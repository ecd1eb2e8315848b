"""The protocol's bytes: one JSON object on a line, then its binary arrays."""

import json
import os
import sys
from array import array
from collections.abc import Mapping
from typing import IO, Any, TypeAlias

Vector: TypeAlias = "array[float]"


def zeros(length: int) -> Vector:
    return array("d", [0.0]) * length


class Stream:
    """One end of a conversation. Its machine must be little-endian, as binary arrays are."""

    def __init__(self, source: IO[bytes], sink: IO[bytes]) -> None:
        self._source: Any = source
        self._sink = sink

    @classmethod
    def standard(cls) -> "Stream":
        """Takes over standard output, so that whatever else is printed goes to standard error."""
        sink = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)
        return cls(sys.stdin.buffer, sink)

    def read(self) -> dict[str, Any] | None:
        """Returns the next message, with its binary arrays as vectors, or None at the end."""
        line = self._source.readline()
        if not line:
            return None
        message: dict[str, Any] = json.loads(line)
        for key, value in message.items():
            if isinstance(value, dict) and "float64" in value:
                message[key] = zeros(value["float64"])
                if self._source.readinto(message[key]) < 8 * value["float64"]:
                    return None
        return message

    def write(self, message: Mapping[str, Any], binary: bool = False) -> None:
        describe: Any = (lambda vector: {"float64": len(vector)}) if binary else array.tolist
        self._sink.write(json.dumps(message, default=describe).encode() + b"\n")
        for value in message.values():
            if binary and isinstance(value, array):
                self._sink.write(value)
        self._sink.flush()
