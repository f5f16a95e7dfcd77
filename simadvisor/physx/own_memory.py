"""Reads this process's memory, on Linux, without ever touching an address that is not mapped."""

from __future__ import annotations

import ctypes
import re
import sys

from simadvisor.errors import AdvisorError

POINTER_BYTES = ctypes.sizeof(ctypes.c_void_p)

_READABLE = re.compile(rb"^([0-9a-f]+)-([0-9a-f]+) r", re.MULTILINE)
# x86-64's `lea REGISTER, [rip + OFFSET]`, by which code takes the address of a constant.
_LOAD_ADDRESS = re.compile(rb"[\x48\x4c]\x8d[\x05\x0d\x15\x1d\x25\x2d\x35\x3d](.{4})", re.DOTALL)


class OwnMemory:
    """The memory that was mapped when this was made."""

    def __init__(self) -> None:
        try:
            with open("/proc/self/maps", "rb") as maps:
                self._spans = [(int(start, 16), int(end, 16)) for start, end in _READABLE.findall(maps.read())]
        except OSError as error:
            raise AdvisorError(f"This process's memory map cannot be read: {error}.") from error

    def read(self, address: int, size: int) -> bytes:
        """Returns the bytes at `address`, or none unless all of them are readable."""
        reached = address
        for start, end in self._spans:  # They are in order, and may abut.
            if start <= reached < end:
                reached = end
        return ctypes.string_at(address, size) if reached >= address + size else b""

    def pointer(self, address: int) -> int:
        """Returns the pointer at `address`, or 0 if that is not readable."""
        return int.from_bytes(self.read(address, POINTER_BYTES), sys.byteorder)

    def references(self, code: int, size: int) -> list[int]:
        """Returns the addresses that `size` bytes of x86-64 code take, in order."""
        loads = _LOAD_ADDRESS.finditer(self.read(code, size))
        return [code + load.end() + int.from_bytes(load[1], "little", signed=True) for load in loads]
