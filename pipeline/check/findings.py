"""What the check reports."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields
from typing import Literal

from pipeline.messages import count
from pipeline.sets.csvfile import csv_bytes

Severity = Literal["error", "warning"]


@dataclass(frozen=True)
class Finding:
    """`check` is a stable id. `row` counts from 1 below the header; None is the whole table."""

    check: str
    severity: Severity
    table: str
    row: int | None
    column: str | None
    message: str

    def __str__(self) -> str:
        return f"{self.severity}: {self.message}"


def errors(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity == "error"]


def summary(findings: list[Finding]) -> str:
    wrong = len(errors(findings))
    return f"{count(wrong, 'error')}, {count(len(findings) - wrong, 'warning')}"


def findings_csv(findings: list[Finding]) -> bytes:
    return csv_bytes([field.name for field in fields(Finding)], map(asdict, findings))
