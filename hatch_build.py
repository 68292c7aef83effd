"""Compile the catalogs whenever the package is built or installed."""

from pathlib import Path
from typing import Any

from babel.messages.frontend import CommandLineInterface
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogs(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for source in Path(self.root, "pbem", "locale").glob("*/LC_MESSAGES/*.po"):
            files = ["--input-file", str(source), "--output-file", str(source.with_suffix(".mo"))]
            if CommandLineInterface().run(["pybabel", "compile", "--locale", source.parts[-3], *files]):
                raise ValueError(f"{source} has errors.")
