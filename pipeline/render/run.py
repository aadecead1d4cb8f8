"""The two printed products."""

from pipeline.errors import GolfcardsError
from pipeline.render.face import card_face
from pipeline.render.fitting import fit
from pipeline.render.sheets import Grid, paper_size
from pipeline.render.weasy import to_pdf
from pipeline.sets.season import Season
from pipeline.templating import fill


def cards_pdf(season: Season, paper: str) -> bytes:
    grid = Grid(paper_size(paper))
    return to_pdf(fill("print/cards.html", season=season, grid=grid, face=card_face, fit=fit))


def courses_pdf(season: Season, paper: str) -> bytes:
    if not season.events:
        raise GolfcardsError("This set has no events, so there are no scorecards to print.")
    return to_pdf(fill("print/courses.html", season=season, paper=paper_size(paper), fit=fit))
