"""What an export does to the library's modules, in place of a bundler. It relies on the linter's plain style."""

import json
import posixpath
import re
from graphlib import TopologicalSorter
from pathlib import Path

Sources = dict[str, str]

_CORE = "core.js"
_MEMBER = re.compile(r'^export \* from "\./(.+)";', re.MULTILINE)
_DATA = re.compile(r'^import (\w+) from "(.+\.json)" with \{ type: "json" \};', re.MULTILINE)
_IMPORT = re.compile(r'^import (\{[^{}]*\}) from "(.+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function\*?|class|const) (\w+))", re.MULTILINE)
_COMMENT = re.compile(r"^ *//.*\n|^ */\*\*(?:[^*]|\*(?!/))*\*/\n|/\*\* @type .*? \*/ ", re.MULTILINE)
_OTHER_LINK = re.compile(r"^(?:import [\w*{\"]|export ).*|\bimport\(\"\..*|\bimport\.meta.*", re.MULTILINE)
#: A plain text, or all from any other quote or slash to the line's last; or else a sign, with the spaces beside it.
_QUOTED_OR_SIGN = re.compile(r"""("(?:[^"\\]|\\.)*"|[`'/].*["`'/])| ?([=,;:?(){}<>&|*]) ?""")
_NEEDLESS_LINE_END = re.compile(r"^((?!.*//).*[{(,;])\n(?!export )", re.MULTILINE)
_HEADING = "// The rules of Card Capture. The solver's source has them as separate modules, with their comments.\n"


def as_shipped(path: Path) -> str:
    """A file's text. A module leaves out its comments, to load sooner, and holds each JSON file that it shares with
    Python, since not every browser can import JSON."""

    def constant(statement: re.Match[str]) -> str:
        name, file = statement.groups()
        data = json.loads((path.parent / file).read_text(encoding="utf-8"))
        return f"const {name} = {json.dumps(data, separators=(',', ':'))};"

    text = path.read_text(encoding="utf-8")
    return _DATA.sub(constant, _COMMENT.sub("", text)) if path.suffix == ".js" else text


def with_core_joined(sources: Sources) -> Sources:
    """The same, but `core.js` holds the modules that it names. A page that only deals then fetches two files."""
    members = _MEMBER.findall(sources[_CORE])
    joined = _HEADING + _squeezed("".join(_IMPORT.sub("", sources[path]) for path in members))
    others = {path: source for path, source in sources.items() if path not in members}
    return others | {_CORE: joined}


def as_one_script(sources: Sources, first: str) -> str:
    """A module and all that it imports. Each adds its exports to `modules`, which must hold any not in `sources`."""
    imports, due = {}, [first]
    for path in due:
        if path in sources and path not in imports:
            imports[path] = [_resolved(path, target) for _, target in _IMPORT.findall(sources[path])]
            due += imports[path]
    in_order = TopologicalSorter(imports).static_order()
    return _squeezed("".join(_as_function(path, sources[path]) for path in in_order if path in sources))


def _as_function(path: str, source: str) -> str:
    def constants(statement: re.Match[str]) -> str:
        names, target = statement.groups()
        return f'const {names.replace(" as ", ": ")} = modules["{_resolved(path, target)}"];\n'

    body = _EXPORT.sub("", _IMPORT.sub(constants, source))
    if other := _OTHER_LINK.search(body):
        raise ValueError(f"{path} cannot be joined into the worker's script: {other[0]}")
    exports = ", ".join(_EXPORT.findall(source))
    return f'modules["{path}"] = (() => {{\n"use strict";\n{body}return {{ {exports} }};\n}})();\n'


def _squeezed(source: str) -> str:
    """Without margins, the spaces around signs and most line ends. No text or pattern in it may span lines."""
    lines = (_QUOTED_OR_SIGN.sub(r"\1\2", line.strip()) for line in source.split("\n") if line)
    return _NEEDLESS_LINE_END.sub(r"\1", "\n".join(lines) + "\n")


def _resolved(importer: str, target: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), target))
