"""Synthetic surveys to try Surveymix on. No real person answered any of them."""

from dataclasses import dataclass, field
from pathlib import Path

from surveymix.language import Message
from surveymix.reading.survey import Role

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Example:
    title: Message
    path: Path
    known_column: str | None  # the group that each row was drawn from, where the file says
    n_groups: int
    language: str
    other_roles: dict[str, Role] = field(default_factory=dict)
    course_list: Path | None = None

    @property
    def roles(self) -> dict[str, Role]:
        known: dict[str, Role] = {self.known_column: "profile"} if self.known_column else {}
        return known | self.other_roles


EXAMPLES = {
    "programme_en": Example(
        Message("Three courses over two terms (synthetic, English)"),
        FOLDER / "programme_en.csv",
        None,
        3,
        "en",
        {"Course": "profile", "Term": "profile"},
    ),
    "programme_ja": Example(
        Message("Three courses over two terms (synthetic, Japanese)"),
        FOLDER / "programme_ja.csv",
        None,
        3,
        "ja",
        {"科目": "profile", "学期": "profile"},
    ),
    "faculty_en": Example(
        Message("A faculty's twelve courses, with its course list (synthetic, English)"),
        FOLDER / "faculty_en.csv",
        None,
        3,
        "en",
        course_list=FOLDER / "faculty_en_courses.csv",
    ),
    "faculty_ja": Example(
        Message("A faculty's twelve courses, with its course list (synthetic, Japanese)"),
        FOLDER / "faculty_ja.csv",
        None,
        3,
        "ja",
        course_list=FOLDER / "faculty_ja_courses.csv",
    ),
    "course_en": Example(
        Message("Course questionnaire (synthetic, English)"), FOLDER / "course_en.csv", "Class", 2, "en"
    ),
    "course_ja": Example(
        Message("Course questionnaire (synthetic, Japanese)"), FOLDER / "course_ja.csv", "クラス", 2, "ja"
    ),
    "classroom": Example(
        Message("Three kinds of learner (synthetic, English)"), FOLDER / "classroom.csv", "True group", 3, "en"
    ),
    "classroom_ja": Example(
        Message("Three kinds of learner (synthetic, Japanese)"), FOLDER / "classroom_ja.csv", "本当のグループ", 3, "ja"
    ),
    "papers": Example(
        Message("Archive of papers (synthetic, English)"),
        FOLDER / "papers.csv",
        "Field",
        4,
        "en",
        {"Title": "text", "Authors": "multi", "Keywords": "multi", "References": "multi"},
    ),
}
