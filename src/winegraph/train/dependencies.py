"""What a function depends on, found by following the names in its source: code, tables and libraries.

The unit is a statement at the top level of a module, such as a function, a class or a constant. A statement depends on
every name in it, through imports and re-exports, whether or not that branch ever runs. One that uses `__file__` depends
on all the data in its module's folder. What is reached without being named, as by `importlib` or through a registry,
is missed; a test checks that training runs no such code.
"""

import ast
import hashlib
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import metadata
from importlib.util import resolve_name
from pathlib import Path

_distributions = cache(metadata.packages_distributions)


def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@dataclass
class Dependencies:
    statements: set["Statement"] = field(default_factory=set)
    data: set[Path] = field(default_factory=set)
    imports: set[tuple[str, str]] = field(default_factory=set)
    """Each imported name that is used, and what it stands for."""
    libraries: set[str] = field(default_factory=set)
    """By the names that they are imported by."""

    @property
    def files(self) -> set[Path]:
        return {statement.module.path for statement in self.statements} | self.data

    def digest(self) -> str:
        """Changes with any of them and with Python's version, but not with comments, layout or the package's place."""
        in_order = sorted(self.statements, key=lambda each: (each.module.name, each.node.lineno))
        code = [(each.module.name, each.text) for each in in_order]
        data = [(path.name, file_hash(path)) for path in sorted(self.data)]
        versions = sorted({each for library in self.libraries for each in _versions(library)})
        return hashlib.sha256(repr([code, sorted(self.imports), data, versions, sys.version]).encode()).hexdigest()


class Package:
    """The source of the package in `folder`. Each module is parsed when it is first needed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._stamps = {path: _stamp(path) for path in _files_in(folder)}
        modules = (Module(path, folder.parent) for path in self._stamps if path.suffix == ".py")
        self._modules = {module.name: module for module in modules}

    def dependencies(self, names: Iterable[str]) -> Dependencies:
        """All that can be reached from full dotted names, such as `winegraph.text.terms`."""
        found, seen, waiting = Dependencies(), set(), list(names)
        while waiting:
            name = waiting.pop()
            if name in seen:
                continue
            seen.add(name)
            top = name.partition(".")[0]
            if top != self.folder.name:
                found.libraries.add(top)
                continue
            for module, rest in self._readings(name):
                statements, imported = module.look_up(rest[0] if rest else None)
                for target in imported:
                    found.imports.add((name, target))
                    # Of an imported module, only the attribute that is used counts.
                    waiting.append(".".join([target, *rest[1:]]) if target in self._modules else target)
                for statement in set(statements) - found.statements:
                    found.statements.add(statement)
                    waiting += statement.names
                    if f"{module.name}.__file__" in statement.names:
                        found.data.update(path for path in _files_in(module.path.parent) if path.suffix != ".py")
        return found

    def edited(self, files: Iterable[Path]) -> bool:
        """Whether any of the package's `files` is not as it was when this object was made."""
        return any(_stamp(path) != self._stamps.get(path) for path in files)

    def _readings(self, name: str) -> Iterator[tuple["Module", list[str]]]:
        """Each way to cut a dotted name into a module and the rest. `wine.describe` is a module and also a function."""
        parts = name.split(".")
        for cut in range(1, len(parts) + 1):
            if module := self._modules.get(".".join(parts[:cut])):
                yield module, parts[cut:]


class Module:
    def __init__(self, path: Path, root: Path) -> None:
        self.path = path
        self.package = ".".join(path.parent.relative_to(root).parts)
        self.name = self.package if path.stem == "__init__" else f"{self.package}.{path.stem}"

    def look_up(self, name: str | None) -> tuple[list["Statement"], list[str]]:
        """The statements behind a name in this module, and what it is imported from. None means the whole module."""
        if name is None:
            return self._statements, [target for targets in self._imports.values() for target in targets]
        statements = [each for each in self._statements if each.defines is None or name in each.defines]
        return statements, self._imports.get(name, [])

    @cached_property
    def _tree(self) -> ast.Module:
        return ast.parse(self.path.read_bytes())

    @cached_property
    def _statements(self) -> list["Statement"]:
        """Without imports, which count only where their names are used, and without docstrings."""
        return [
            Statement(self, node)
            for node in self._tree.body
            if not isinstance(node, ast.Import | ast.ImportFrom) and not _is_docstring(node)
        ]

    @cached_property
    def _imports(self) -> dict[str, list[str]]:
        """The full dotted names that each imported name stands for, wherever in the module it is imported."""
        imports = defaultdict(list)
        for node in ast.walk(self._tree):
            if isinstance(node, ast.Import):
                for alias in node.names:
                    top = alias.name.partition(".")[0]
                    imports[alias.asname or top].append(alias.name if alias.asname else top)
            elif isinstance(node, ast.ImportFrom):
                source = resolve_name("." * node.level + (node.module or ""), self.package)
                for alias in node.names:
                    imports[alias.asname or alias.name].append(f"{source}.{alias.name}")
        return imports


@dataclass(eq=False)
class Statement:
    module: Module
    node: ast.stmt

    @cached_property
    def text(self) -> str:
        return ast.dump(self.node)

    @cached_property
    def names(self) -> set[str]:
        """The names that it uses, each with its module's name before it and its attributes after it."""
        return {f"{self.module.name}.{name}" for name in _names_in(self.node)}

    @cached_property
    def defines(self) -> set[str] | None:
        """None for a loop, a call or anything else but a plain definition: it might change any name in its module."""
        match self.node:
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
                return {name}
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                return {name}
            case ast.Assign(targets=[ast.Tuple(elts=targets)]) if all(isinstance(each, ast.Name) for each in targets):
                return {ast.unparse(each) for each in targets}
        return None


def _is_docstring(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _names_in(node: ast.AST) -> Iterator[str]:
    """Such as `BREAK` and `inputs.read_recipes`."""
    start = node
    while isinstance(start, ast.Attribute):
        start = start.value
    if isinstance(start, ast.Name):
        yield ast.unparse(node)
    else:
        for child in ast.iter_child_nodes(node):
            yield from _names_in(child)


def _files_in(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("[!.]*") if path.is_file() and path.parent.name != "__pycache__"]


def _stamp(path: Path) -> int | None:
    return path.stat().st_mtime_ns if path.exists() else None


@cache
def _versions(library: str) -> frozenset[str]:
    """The installed versions of a library and of all that it requires. Python's own modules have none."""
    versions, seen, waiting = set(), set(), list(_distributions().get(library, ()))
    while waiting:
        name = waiting.pop()
        if name not in seen:
            seen.add(name)
            for installed in metadata.distributions(name=name):
                versions.add(f"{installed.name} {installed.version}")
                waiting += [re.split(r"[^\w.-]", each)[0] for each in installed.requires or () if "extra" not in each]
    return frozenset(versions)
