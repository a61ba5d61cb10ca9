"""The little that is needed of WebAssembly's binary format: a header, and then sections of a kind, a size and bytes."""

import itertools
import re

#: A module's constants end below this address.
CONSTANTS_END = 2**18

_HEADER_BYTES, _CUSTOM_SECTION, _IMPORT_SECTION, _DATA_SECTION = 8, 0, 2, 11
_PROVIDED = (b"__linear_memory", b"__stack_pointer")


def custom_section(name: str, content: bytes) -> bytes:
    """Bytes to append to a module. JavaScript reads them with `WebAssembly.Module.customSections`."""
    return bytes([_CUSTOM_SECTION]) + _with_size(_with_size(name.encode()) + content)


def standalone_module(object_file: bytes) -> bytes:
    """Drops the sections that only a linker reads, and refuses a file that would need one."""
    kept, at = bytearray(object_file[:_HEADER_BYTES]), _HEADER_BYTES
    while at < len(object_file):
        size, start = _read_number(object_file, at + 1)
        if object_file[at] == _IMPORT_SECTION:
            _require_provided(object_file[start : start + size])
        if object_file[at] == _DATA_SECTION and size > CONSTANTS_END // 2:  # their padding takes less than they do
            raise TypeError(f"the kernels have {size} bytes of constants: raise CONSTANTS_END")
        if object_file[at] != _CUSTOM_SECTION:
            kept += object_file[at : start + size]
        at = start + size
    return bytes(kept)


def _require_provided(imports: bytes) -> None:
    """LLVM turns such as `exp` into a call of the system's library, and a browser has none."""
    for name in re.findall(rb"\x03env.(\w+)", imports, re.DOTALL):
        if name not in _PROVIDED:
            raise TypeError(f"a kernel calls {name.decode()}, which WebAssembly lacks")


def _with_size(content: bytes) -> bytes:
    """The size comes first, in LEB128, which allows it to be padded to five bytes."""
    return bytes((len(content) >> (7 * place)) & 127 | (128 if place < 4 else 0) for place in range(5)) + content


def _read_number(data: bytes, at: int) -> tuple[int, int]:
    """A number in LEB128, and the place after it."""
    end = next(place for place in itertools.count(at) if data[place] < 128) + 1
    return sum((byte & 127) << (7 * place) for place, byte in enumerate(data[at:end])), end
