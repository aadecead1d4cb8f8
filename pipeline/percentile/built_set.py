"""A build's set: the source, with the user's corrections applied, guarded against lost edits."""

import gc
import logging
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from pipeline.base import files, limits
from pipeline.base.cache import remembered
from pipeline.base.errors import EditedError, GolfcardsError, bad_option
from pipeline.base.findings import Finding, errors
from pipeline.base.ledger import Ledger, Outputs
from pipeline.base.messages import Message, advised, count, log, unworded
from pipeline.base.options import Rating
from pipeline.base.source import AMATEURS, LAYOUT, RESULTS, WITH_MORE_CARDS, Source
from pipeline.documents.files.originals import named_as_pdf, originals_among
from pipeline.percentile import stages
from pipeline.percentile.new_ratings import corrected, questioned
from pipeline.percentile.rate.verdict_lines import Verdict, verdict_lines
from pipeline.percentile.review.corrections import (
    Corrected,
    Correction,
    CorrectionsFile,
    corrections_bytes,
    read_corrections,
)
from pipeline.percentile.review.edits import edits, with_edits
from pipeline.percentile.review.following import PART, followed, meanings_of
from pipeline.percentile.set.admission import season_without
from pipeline.percentile.set.columns import TABLES
from pipeline.percentile.set.raw import RawSet
from pipeline.percentile.set.roster import roster_of
from pipeline.percentile.set.season import Season
from pipeline.percentile.set.store import is_set, read_set, set_contents, set_files
from pipeline.sets.store import is_workbook
from pipeline.tables.meanings import Seen, keep_meanings, read_meanings
from pipeline.tables.mentions import mentions_in, without
from pipeline.tables.reading import holds_more
from pipeline.tables.roster import Roster

EDITS = ("keep", "discard")
AS_READ = ".source"
"""The folder in a build that holds the set as it was read, and the pictures of its pages."""
_AS_PRINTED = "as-printed"
"""Within that, the set before any guests and amateurs were added to it."""
_APPLIED = f"{AS_READ}/applied.csv"
_MANY_BYTES = 100_000
"""Pages that take fewer are too few to need workers."""


def source_files(source: Source) -> list[Path]:
    """List the files that a source is made of."""
    path = source.path
    if source.is_stats:
        return files.files_in([path, *source.stats])
    if is_workbook(path) or is_set(path):
        return set_files(path)
    if not path.is_dir():
        return [path]
    if found := originals_among(files.listing(path)):
        small = (p for p in found if p.is_file() and p.stat().st_size <= limits.FILE_BYTES)
        return [*dict.fromkeys([*filter(named_as_pdf, found), *small])]
    raise GolfcardsError(f"{path} holds neither a PDF nor a golfers.csv, and no zip, JPEG or PNG.")


def has_pages(source: Source) -> bool:
    """Say whether a source is read from PDFs or pictures, and so can have a layout."""
    return not (source.is_stats or is_workbook(source.path) or is_set(source.path))


def prepare(
    ledger: Ledger, source: Source, inputs: Mapping[str, str], rating: Rating, password: str | None
) -> tuple[RawSet, Callable[[list[Finding]], Outputs]]:
    """Read or rate the source if it has changed, apply the corrections, and write the set.

    Returns the set, and what makes its review page from the check's findings.
    """
    file = CorrectionsFile.of(source)
    kept_in, corrections = file.path, file.lines
    if not ledger.is_current("source", inputs["source"]):
        earlier = _read_before(ledger, source, inputs["source"])
        raw, pictures = earlier or _read(source, rating, password)
        has_more = has_pages(source) and any(map(source.beside, (RESULTS, AMATEURS)))
        printed = set_contents(raw, Path(_AS_PRINTED)) if has_more else {}
        _add_cards(raw, source, rating)
        corrections = _follow(source, file, ledger.folder, raw)
        contents = {path.name: data for path, data in set_contents(raw, Path(AS_READ)).items()}
        contents |= {path.as_posix(): data for path, data in printed.items()}
        contents |= {name: data for some in pictures for name, data in some.items()}
        outputs = {f"{AS_READ}/{name}": data for name, data in contents.items()}
        ledger.commit("source", inputs["source"], outputs, inputs["source"])
        del raw, earlier, printed, pictures, contents, outputs
        gc.collect()  # the PDF's objects refer to each other
    as_read, kept = _as_read(ledger.folder / AS_READ), read_meanings(source).get(PART)
    if kept and corrections and kept.roster != roster_of(as_read):  # they followed another reading
        corrections = _follow(source, file, ledger.folder, as_read)
    built = corrected(as_read, corrections)
    if not ledger.is_current("set", inputs["set"]):
        keep_meanings(source, {PART: meanings_of(built)})
        _write_set(ledger, built, inputs["set"], kept_in)

    def review(findings: list[Finding]) -> Outputs:
        from pipeline.percentile.review.page import review_html

        pictures, file = ledger.folder / AS_READ, _relative(kept_in.absolute(), ledger.folder)
        return {"review.html": review_html(source.name, built, findings, pictures, file)}

    return built.set, review


def _as_read(folder: Path) -> RawSet:
    """Read a build's copy of its source, whose box for every value is slow to parse."""
    return remembered(lambda: read_set(folder), "as read", *set_files(folder))


def rosters(ledger: Ledger, source: Source, built: RawSet) -> dict[str, Roster]:
    """Give the things that each section of the settings names. A rating knows no corrections."""
    rated = {"rate": roster_of(read_set(ledger.folder / AS_READ))} if source.is_stats else {}
    return {"print": roster_of(built), **rated}


def applied_corrections(out: Path) -> list[Correction]:
    """Read the corrections that the set in a build was made with."""
    return read_corrections(out / _APPLIED if (out / _APPLIED).exists() else None)


def _follow(source: Source, file: CorrectionsFile, out: Path, now: RawSet) -> list[Correction]:
    """Rewrite the corrections for a new reading of their source, and return them."""
    if not file.lines:
        return file.lines
    earlier, before = [read_meanings(source).get(PART, Seen())], None
    with suppress(GolfcardsError):  # there may be no earlier reading to compare with
        before = Corrected(read_set(out / AS_READ), file.lines)
        earlier.append(meanings_of(before, applied_corrections(out)))
    lines = followed(file.lines, earlier, now)
    if source.is_stats and before:
        lines = questioned(lines, before.source, now)
    if lines != file.lines:
        file.replace_with(lines)
    keep_meanings(source, {PART: meanings_of(Corrected(now, lines))})  # the build may be stopped
    return lines


def _read(
    source: Source, rating: Rating, password: str | None
) -> tuple[RawSet, Iterable[dict[str, bytes]]]:
    """Give the set that a source holds, and the pictures of its pages as they are drawn."""
    if (layout := source.beside(LAYOUT)) and not has_pages(source):
        log.warning(f"{layout} is not used, since {source.path} is not read from pages.")
    if source.is_stats:
        raw, verdict = _rated([source.path, *source.stats], rating)
        for line in verdict_lines(verdict, "set/rating_notes.csv"):
            log.log(logging.WARNING if verdict["warnings"] else logging.INFO, line)
        return raw, ()
    if is_workbook(source.path) or is_set(source.path):
        return read_set(source.path), ()
    if sum(path.stat().st_size for path in source_files(source) if path.is_file()) > _MANY_BYTES:
        stages.warm_up_for_a_build()
    from pipeline.percentile.extract.page_pictures import start_pictures
    from pipeline.percentile.extract.run import extract_with_layout

    raw = extract_with_layout([source.path], password, layout)
    return raw, start_pictures(raw, [source.path], password)


def _read_before(
    ledger: Ledger, source: Source, fingerprint: str
) -> tuple[RawSet, Iterable[dict[str, bytes]]] | None:
    """Give the last reading of a source's pages, if only its results or its amateurs are new."""
    then, now = (
        each.partition(WITH_MORE_CARDS)[0] for each in (ledger.result("source") or "", fingerprint)
    )
    if then != now or not has_pages(source) or ledger.altered("source"):
        return None
    folder = ledger.folder / AS_READ
    raw = read_set(folder / _AS_PRINTED if is_set(folder / _AS_PRINTED) else folder)
    tables = {*set_files(folder)}
    pictures = (p for p in ledger.files_of("source") if p.parent == folder and p not in tables)
    return raw, [{path.name: path.read_bytes() for path in pictures}]


def _add_cards(raw: RawSet, source: Source, rating: Rating) -> None:
    """Add a bought set's guests and any set's amateurs, by the parts of it that are sound."""
    results, amateurs = None if source.is_stats else source.beside(RESULTS), source.beside(AMATEURS)
    if not (results or amateurs):
        return
    from pipeline.percentile.rate.amateurs import add_amateurs

    faults = errors(stages.check(raw))
    if any(fault.row is None and fault.check != "unread" for fault in faults):
        return
    given = season_without(raw, faults)
    if results:
        _add_guests(raw, given, results, rating)
    for warning in add_amateurs(raw, given, amateurs)["warnings"] if amateurs else ():
        log.warning(unworded(warning))


def _add_guests(raw: RawSet, given: Season, results: Path, rating: Rating) -> None:
    """Give a bought set a card for everyone else in its results."""
    from pipeline.percentile.rate.guests import add_guests_beside
    from pipeline.realstats.golfer_stats.stats import read_stats

    try:
        stats = read_stats([results], rating.season, rating.map, rating.same)
    except GolfcardsError:
        return  # the report reads the same file, and says what is wrong with it
    if added := add_guests_beside(raw, given, stats):
        log.info(f"{results.name} brings {count(added, 'guest')}, printed only on request.")


def _rated(paths: Sequence[Path], rating: Rating) -> tuple[RawSet, Verdict]:
    """Rate a season, passing over any setting that names nobody. The build then says so.

    If a chosen golfer is not found, all are rated, so that he can be known under another name.
    """
    mentions = [mention for mention in mentions_in(rating) if mention.name]
    try:
        return stages.rate(paths, rating)
    except GolfcardsError:
        if not mentions:
            raise
    plain = stages.rate(paths, without(rating, mentions))
    roster = roster_of(plain[0])
    lost = [mention for mention in mentions if mention.fault(roster)]
    if any(mention.key == "golfer" for mention in lost):
        lost += [mention for mention in mentions if mention.key == "golfer"]
    return plain if {*lost} == {*mentions} else stages.rate(paths, without(rating, lost))


def _write_set(ledger: Ledger, built: Corrected, inputs: str, corrections: Path) -> None:
    """Write the corrected set, and record that edits to it would be kept in `corrections`."""
    contents = set_contents(built.set, ledger.folder / "set")
    outputs = {f"set/{path.name}": data for path, data in contents.items()}
    outputs[_APPLIED] = corrections_bytes(built.corrections)
    result = {
        "corrections": _relative(corrections.absolute(), ledger.folder),
        "source": ledger.result("source"),
    }
    ledger.commit("set", inputs, outputs, result, whole=True)


def _relative(path: Path, folder: Path) -> str:
    try:
        return os.path.relpath(path.parent.resolve() / path.name, folder.resolve())
    except ValueError:  # on another drive
        return str(path)


def settle_edits(ledger: Ledger, choice: str | None) -> None:
    """Keep any edits to the built tables as corrections, discard them, or stop to ask which.

    The writer sets aside any other change to the set.
    """
    if choice not in (None, *EDITS):
        raise bad_option("edits", choice, " or ".join(EDITS))
    folder, made_from = ledger.folder / "set", ledger.result("set")
    touched = [path for path in ledger.edited("set") if path.parent == folder]
    tables = [path for path in touched if path.stem in (*TABLES, "doubts", "unread")]
    if folder / "pins.csv" in touched:
        log.warning(advised(f"A build does not read {folder / 'pins.csv'}.", "Use {pins}."))
    if choice == "discard":
        ledger.given_up = tables
    if choice == "discard" or not tables or not is_set(folder):
        return
    if (
        made_from["source"] != ledger.result("source")
        or ledger.altered("source")
        or ledger.folder / _APPLIED in ledger.altered("set")
    ):
        return  # there is nothing left to compare it with

    applied = applied_corrections(ledger.folder)
    built, edited = corrected(read_set(ledger.folder / AS_READ), applied), read_set(folder)
    known = {name: table.columns for name, table in built.set.tables.items()}
    ledger.given_up = [p for p in tables if p.stem in known and not holds_more(p, known[p.stem])]
    if not (made := len(list(edits(built, edited)))):
        return
    path = Path(os.path.normpath(ledger.folder.resolve() / made_from["corrections"]))
    if choice is None:
        problem = f"{folder} has {count(made, 'edit')} that would be lost."
        advice = (
            "{} To keep edits as corrections in {}, add {edits:keep}; "
            "to lose them, {edits:discard}."
        )
        raise EditedError(Message(advice, problem, path.name), problem)
    file = CorrectionsFile(path)
    file.replace_with(with_edits(built, edited, file.lines))
    log.info(f"Kept {count(made, 'edit')} in {path}.")
