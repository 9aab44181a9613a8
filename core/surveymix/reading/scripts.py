"""Scripts that are written without spaces, and that Surveymix cannot cut into words."""

from surveymix.language import Message
from surveymix.reading.survey import Survey

UNCUT = "[\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff]{4}"  # Thai and Lao, Burmese, Khmer; emoticons use single letters
SAMPLE_ROWS = 2000


def uncut_note(survey: Survey) -> Message | None:
    """Say so if written answers are in such a script."""
    sample = survey.table.iloc[:: len(survey) // SAMPLE_ROWS + 1]
    columns = (column for question in survey.questions if question.role == "text" for column in question.columns)
    if not any(sample[column].str.contains(UNCUT).any() for column in columns):
        return None
    return Message(
        "Thai, Lao, Khmer and Burmese text is not cut into words. Each stretch between spaces counts as one word, "
        "so word counts, search and clusters make little use of those answers."
    )
