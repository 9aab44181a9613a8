"""The public call that finds what people say, and how many say it."""

from surveymix.reading.survey import Survey
from surveymix.themes.edits import Codebook, ThemeEdits
from surveymix.themes.records import Themes


def find_themes(survey: Survey, question: str | None = None, n_themes: int | None = None, seed: int = 0) -> Themes:
    """Find the themes of an open question, or of all of them together."""
    from surveymix.themes.finding import themes_of

    titles = tuple(q.title for q in survey.questions if q.role == "text" and question in (None, q.title))
    return themes_of(survey, titles, ThemeEdits((Codebook(tuple(sorted(titles)), n_themes),)))
