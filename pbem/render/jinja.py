"""Jinja, without the work that our templates do not need. Rendering is the largest part of a turn."""

import marshal
import sys
from collections.abc import MutableMapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.bccache import Bucket, BytecodeCache
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup

from pbem.games.registry import rules_names
from pbem.render import cache


class _Generator(CodeGenerator):
    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """Jinja would ask at each call whether the function wants the context. Only filters of ours do."""
        self.visit(node.node, frame)
        self.write("(*()")  # `signature` puts a comma before every argument
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escape")


def escape(value: object) -> Markup:
    """MarkupSafe's makes a new object each time, even of what is safe already."""
    if type(value) is Markup:
        return value
    return _escaped(value) if type(value) is str else Markup.escape(value)


_escaped = lru_cache(maxsize=1024)(Markup.escape)


class Environment(jinja2.Environment):
    code_generator_class = _Generator

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Not a chain of maps, which every `include` would walk."""
        return {**self.globals, **(d or {})}


class CompiledTemplates(BytecodeCache):
    def __init__(self, name: str) -> None:
        # Jinja applies filters to constants as it compiles, so an upgrade of this package outdates all.
        installed = max(file.stat().st_mtime_ns for file in Path(__file__).parent.glob("*.py"))
        self._name, self._compiler = name, f"{sys.version} {jinja2.__version__} {installed} {rules_names()}"

    def load_bytecode(self, bucket: Bucket) -> None:
        if code := cache.read(f"{self._name}-{bucket.key}", self._compiler + bucket.checksum):
            bucket.code = marshal.loads(code)

    def dump_bytecode(self, bucket: Bucket) -> None:
        cache.write(
            f"{self._name}-{bucket.key}", self._compiler + bucket.checksum, marshal.dumps(bucket.code)
        )
