"""The pages and downloads that a game's results and a league have alike."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from flask import abort, render_template, request, send_file, url_for
from werkzeug import Response

from golfcards._web.wording import in_words
from pipeline.library.contests.results import Results
from pipeline.tournament.outcomes.history import rows_of
from pipeline.tournament.views import boards
from pipeline.tournament.views.result_pages import Links, View

TILE_WORDS: Mapping[str, Any] = {"points_or_par": boards.points_or_par, "in_words": in_words}
"""What the tiles of games and leagues are worded with."""
_KINDS = {"csv": "text/csv", "txt": "text/plain", "html": "text/html", "zip": "application/zip"}


@dataclass(frozen=True)
class Shown:
    """Results as the pages of the request's blueprint.

    Its endpoints `week`, `golfer`, `download` and `main` each take what is `called`.
    """

    results: Results
    main: str
    called: Mapping[str, Any]

    def address(self, endpoint: str, **more: Any) -> str:
        """Give the address of one of these pages."""
        return url_for(f".{endpoint}", **self.called, **more)

    def page(self, template: str, **values: Any) -> str:
        """Render a template of `app/games/` with these results."""
        weeks = boards.weeks(self.results.summary)
        golfer = lru_cache(None)(lambda name: self.address("golfer", name=name))
        links = Links(
            self.address(self.main), golfer, lambda n: self.address("week", week=weeks[n - 1])
        )
        results = self.results
        view = View(results.summary, None if results.is_one_event else links, results.whole)
        return render_template(f"app/games/{template}.html", shown=self, view=view, **values)

    def week(self, week: int) -> str:
        """Render the page of one week's event."""
        summary = self.results.summary
        if week not in (weeks := boards.weeks(summary)):
            abort(404, f"{summary['title']} has no week {week} that counts.")
        return self.page("week", order=weeks.index(week) + 1)

    def golfer(self) -> str:
        """Render the page of the golfer whom the address names."""
        name, summary = request.args.get("name", ""), self.results.summary
        rows = (row for row in summary["standings"] if row["name"] == name)
        standing = next(rows, None) or abort(404, f"{name} has not played in these events.")
        history = rows_of(name, summary["history"])
        return self.page("golfer", standing=standing, history=history)

    def download(self, name: str) -> Response:
        """Send a page, a table, the text for a forum, or all of them in a zip."""
        made = self.results.download(name) or abort(404, f"There is no download called {name}.")
        saved_as, content = made
        return send_file(io.BytesIO(content), _KINDS[name.rpartition(".")[2]], True, saved_as)
