"""The JavaScript rules as one module. A page that only deals then fetches two files, and a third fewer bytes."""

import re

_CORE = "core.js"
_MEMBER = re.compile(r'^export \* from "\./(.+)";', re.MULTILINE)
_IMPORT = r"^import [^;]+;\n"
_COMMENT = r"^ *//[^\n]*\n|^ */\*\*(?:[^*]|\*(?!/))*\*/\n"
_HEADING = "// The rules of Card Capture. The solver's source has them as separate modules, with their comments.\n"


def with_core_joined(files: dict[str, bytes]) -> dict[str, bytes]:
    """The same files, except that `core.js` holds the modules that it names, which are left out."""
    members = _MEMBER.findall(files[_CORE].decode())
    source = "".join(files[path].decode().replace("\r\n", "\n") for path in members)
    joined = _HEADING + re.sub(f"{_IMPORT}|{_COMMENT}", "", source, flags=re.MULTILINE)
    return {path: content for path, content in files.items() if path not in members} | {_CORE: joined.encode()}
