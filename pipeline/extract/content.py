"""Runs a page's content for pdfminer, several times faster than it does itself.

Nearly all of pdfminer's time goes in splitting the stream into words. qpdf does that instead, and
passes on only what places text and pictures. Whatever it finds odd is left to pdfminer.
"""

import re
import warnings
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

import pikepdf
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdftypes import stream_value
from pdfminer.psparser import LIT

_METHODS = {
    **{name: f"do_{name}" for name in ("q", "Q", "cm", "Do", "BT")},
    **{f"T{letter}": f"do_T{letter}" for letter in "cwzLfrsdDmJj"},
    **{"T*": "do_T_a", "'": "do__q", '"': "do__w"},
}
_CURVES = ("c", "v", "y")
_FILLS = ("f", "F", "f*", "B", "B*", "b", "b*")
_PATH_ENDS = (*_FILLS, "S", "s", "n")


class Fonts(PDFResourceManager):
    """Gives each font a `key` that is the same in every process."""

    def get_font(self, objid: object, spec: Mapping[str, object]) -> Any:
        font: Any = super().get_font(objid, spec)
        font.key = objid or repr(spec)
        return font


class Interpreter(PDFPageInterpreter):
    """Its device must have `curves`, a count of the curved shapes that are filled."""

    def execute(self, streams: Sequence[object]) -> None:
        contents = [*map(stream_value, streams)]
        numbers: set[Any] = {content.objid for content in contents}
        data = b"\n".join(content.get_data() for content in contents)
        steps = None if None in numbers or numbers & self.parent_stream_ids else _steps(data)
        if steps is None:
            super().execute(streams)
            return
        self.stream_ids = numbers  # by which pdfminer notices a form that draws itself
        device: Any = self.device
        curved = False
        for operator, operands in steps:
            if operator in _METHODS:
                method = getattr(self, _METHODS[operator])
                if len(operands) >= (wanted := method.__code__.co_argcount - 1):
                    method(*operands[len(operands) - wanted :])
            else:
                device.curves += curved and operator in _FILLS
                curved = operator in _CURVES


def _steps(data: bytes) -> list[tuple[str, list[Any]]] | None:
    if re.search(rb"(^|\s)BI[\s/]", data):  # a picture in the midst of the stream
        return None
    paths = (*_CURVES, *_PATH_ENDS) if re.search(rb"\s[cvy]\s", data) else ()
    try:
        with warnings.catch_warnings(action="error"), pikepdf.new() as scratch:
            parsed = pikepdf.parse_content_stream(
                scratch.make_stream(data), " ".join((*_METHODS, *paths))
            )
            steps = [(str(step.operator), [*map(_plain, step.operands)]) for step in parsed]
            return None if scratch.get_warnings() else steps
    except (pikepdf.PdfError, Warning, TypeError, ValueError):
        return None


def _plain(operand: Any) -> Any:
    kind = type(operand)
    if kind is int:
        return operand
    if kind is Decimal:
        return float(operand)
    if (code := getattr(operand, "_type_code", None)) == pikepdf.ObjectType.string:
        return bytes(operand)
    if code == pikepdf.ObjectType.name_:
        return LIT(str(operand)[1:])
    if code == pikepdf.ObjectType.array:
        return [*map(_plain, operand)]
    raise TypeError
