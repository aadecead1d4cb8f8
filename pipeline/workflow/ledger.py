"""What each stage of a build last read and wrote, by content. Dates play no part."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pipeline import files

NAME = ".build.json"
_FORMAT = 2


class Ledger:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._stages: dict[str, Any] = {}
        try:
            stored = json.loads((folder / NAME).read_bytes())
            if stored["format"] == _FORMAT:
                self._stages = dict(stored["stages"])
        except (OSError, ValueError, KeyError, TypeError):
            pass  # with no record, every stage runs

    def is_current(self, stage: str, inputs: str) -> bool:
        return self._stages.get(stage, {}).get("inputs") == inputs and not self.altered(stage)

    def outputs(self, stage: str | None = None) -> list[Path]:
        """The files of one stage, or of all."""
        records = [record for name, record in self._stages.items() if stage in (None, name)]
        return [self.folder / name for record in records for name in record["outputs"]]

    def unfinished(self, stage: str | None = None) -> list[Path]:
        """What a killed run may have written for one stage, or for any."""
        records = [record for name, record in self._stages.items() if stage in (None, name)]
        return [self.folder / name for record in records for name in record.get("unfinished", [])]

    def altered(self, stage: str) -> list[Path]:
        """The stage's files that have been changed or removed since it wrote them."""
        written = self._stages.get(stage, {}).get("outputs", {})
        return [
            self.folder / name
            for name, digest in written.items()
            if files.content_digest(self.folder / name) != digest
        ]

    def result(self, stage: str) -> Any:
        return self._stages.get(stage, {}).get("result")

    def commit(
        self, stage: str, inputs: str, outputs: Mapping[str, bytes | None], result: Any = None
    ) -> None:
        """Write a stage's files (None removes one) in place of those it wrote before.

        The stage is recorded as unfinished meanwhile, so that if we are killed between two
        files, the next build neither loses track of them nor takes them for the user's edits.
        """
        contents: dict[Path, bytes | None] = dict.fromkeys(
            self.outputs(stage) + self.unfinished(stage)
        )
        contents |= {self.folder / name: content for name, content in outputs.items()}
        names = [path.relative_to(self.folder).as_posix() for path in contents]
        self._stages[stage] = {"inputs": None, "outputs": {}, "unfinished": names}
        files.write(self._record())
        digests = {name: files.content_digest(data) for name, data in outputs.items()}
        self._stages[stage] = {"inputs": inputs, "outputs": digests, "result": result}
        files.write(contents | self._record())

    def _record(self) -> dict[Path, bytes | None]:
        record = json.dumps({"format": _FORMAT, "stages": self._stages}, indent=1)
        return {self.folder / NAME: record.encode()}
