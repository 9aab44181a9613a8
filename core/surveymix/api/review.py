"""The public call that opens a coding to other coders and to a blind sample."""

from os import PathLike

from surveymix.reading.survey import Survey
from surveymix.study.project_file import load_project
from surveymix.study.review import Review
from surveymix.study.study import Study
from surveymix.study.themes import question_sets, titles_asked
from surveymix.themes.records import Themes


def review(source: Survey | Themes | str | PathLike[str], *questions: str) -> Review:
    """Take a colleague's or a language model's coding, or test a coding against a blind sample.

    Parameters
    ----------
    source : Survey, Themes or path
        From `read_survey` or `find_themes`, or a project file.
    *questions : str
        The open questions. By default those of the themes, or else the first that are counted together.

    Returns
    -------
    Review
        With `sheet`, `with_sheet`, `with_model`, `agreement`, `with_sample`, `sampled` and `scores`. `report` takes it.

    Examples
    --------
    >>> coded = review(survey).with_sheet("sato.xlsx").with_sheet("lee.xlsx")
    >>> report(coded).save("report.docx")
    """
    if isinstance(source, Themes):
        study = Study.of(source.survey, themes=source.edits, words=source.word_lists)
        return Review(study, titles_asked(study.survey, questions or source.questions), source.language)
    study = load_project(source) if isinstance(source, str | PathLike) else Study.of(source)
    titles = titles_asked(study.survey, questions)
    return Review(study, titles if questions else question_sets(study)[0])
