"""Fails if sibling modules under src/ depend on each other in a cycle.

A parent and its children may refer to each other. A name that a parent re-exports counts as a
dependency on the child that defines it, and test modules are left out.
"""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Module = tuple[str, ...]

SOURCE_DIRECTORY = Path(__file__).resolve().parent.parent / "src"
USE_STATEMENT = re.compile(r"\buse\s+([^;]+);")
INLINE_PATH = re.compile(r"\b(?:crate|super)(?:::\w+)+")
INNERMOST_GROUP = re.compile(r"([\w:]*)\{([^{}]*)\}")


def read_modules() -> dict[Module, str]:
    """The code of each module, without comments and tests."""
    modules = {}
    for path in SOURCE_DIRECTORY.rglob("*.rs"):
        parts = path.relative_to(SOURCE_DIRECTORY).with_suffix("").parts
        code = re.sub(r"//.*", "", path.read_text(encoding="utf-8").split("#[cfg(test)]\nmod ")[0])
        modules[parts[:-1] if parts[-1] in ("mod", "lib") else parts] = code
    return modules


def list_imports(code: str) -> Iterator[Module]:
    """Each path of each `use` statement, with groups expanded."""
    for statement in USE_STATEMENT.findall(code):
        paths = re.sub(r"\s+as\s+\w+|\s", "", statement)
        while "{" in paths:
            paths = INNERMOST_GROUP.sub(
                lambda group: ",".join(group[1] + item for item in group[2].split(",")), paths
            )
        yield from (tuple(path.split("::")) for path in paths.split(","))


def resolve_path(modules: dict[Module, str], module: Module, path: Module) -> Module:
    """The module that defines what `path` names in `module`. An external path gives `module`."""
    for name in path:
        if name == "crate":
            module = ()
        elif name == "super":
            module = module[:-1]
        elif (*module, name) in modules:
            module = (*module, name)
        elif name != "self":
            sources = (it for it in list_imports(modules[module]) if it[-1] == name and len(it) > 1)
            source = next(
                (
                    it
                    for it in sources
                    if it[0] in ("self", "super", "crate") or (*module, it[0]) in modules
                ),
                None,
            )
            return resolve_path(modules, module, source) if source else module
    return module


def main() -> None:
    modules = read_modules()
    graph: dict[str, set[str]] = {}
    for module, code in modules.items():
        inline_paths = (
            tuple(path.split("::")) for path in INLINE_PATH.findall(USE_STATEMENT.sub("", code))
        )
        for path in [*list_imports(code), *inline_paths]:
            target = resolve_path(modules, module, path)
            # The edge joins the two siblings under the closest common ancestor.
            depth = next(
                (index + 1 for index, (one, two) in enumerate(zip(module, target)) if one != two), 0
            )
            if depth:
                graph.setdefault("::".join(module[:depth]), set()).add("::".join(target[:depth]))
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        sys.exit("import cycle: " + " -> ".join(reversed(error.args[1])))


if __name__ == "__main__":
    main()
