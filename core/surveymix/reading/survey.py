"""The record of a survey as read."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Never

import numpy as np
import pandas as pd

from surveymix.errors import SurveyError
from surveymix.language import Message, _
from surveymix.reading.filtering import rows_where
from surveymix.reading.question import Question, Role


@dataclass(frozen=True)
class Source:
    """A file's content, with the user's corrections to how it is read; None leaves a setting to detection."""

    name: str
    content: bytes = field(repr=False)
    sheet: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    header_row: int | None = None  # counted from 1, as a spreadsheet shows it
    repeats: Literal["all", "last"] | None = None  # which count of many rows from one address; None: all, and ask


@dataclass(frozen=True, eq=False, repr=False)
class Filter:
    """Which responses of a larger survey these are."""

    whole: "Survey"
    rows: np.ndarray  # ascending
    conditions: Mapping[str, tuple[str, ...]]  # the accepted answers, by question title


@dataclass(frozen=True, eq=False, repr=False)
class Survey:
    """The responses, and what each column holds. `read_survey` makes one."""

    table: pd.DataFrame  # responses x columns: strings as typed, "" for a blank
    questions: tuple[Question, ...]
    sources: tuple[Source, ...]
    notes: tuple[Message, ...] = ()  # what the user should know about how the file was read
    filter: Filter | None = None

    def __len__(self) -> int:
        return len(self.table)

    def __repr__(self) -> str:
        size = f"{len(self):,} of {len(self.whole):,}" if self.filter else f"{len(self):,}"
        return f"<Survey: {size} responses, {len(self.questions):,} questions>"

    @property
    def roles(self) -> Mapping[str, Role]:
        """Each column's role, by header. To change one, pass `roles` to `read_survey`."""
        role_of = {column: question.role for question in self.questions for column in question.columns}
        return _Roles({column: role_of[column] for column in self.table.columns})

    @property
    def overall(self) -> Question | None:
        """The rating that gives the verdict on the whole, if there is one."""
        return next((question for question in self.questions if question.is_overall), None)

    @property
    def whole(self) -> "Survey":
        """The survey before any filter."""
        return self.filter.whole if self.filter else self

    @property
    def rows(self) -> np.ndarray:
        """Each response's row in `whole`."""
        return self.filter.rows if self.filter else np.arange(len(self))

    def where(self, conditions: Mapping[str, object]) -> "Survey":
        """Keep the responses that meet every condition.

        Parameters
        ----------
        conditions : dict
            A value, or a list of values, for each column. A rating or a number also takes a bound such as "<=2".

        Returns
        -------
        Survey
            Those responses, counted from 0 again. Roles and scales stay those of the whole survey.

        Examples
        --------
        >>> survey.where({"Course": "CS101", "Overall": [1, 2]})
        """
        if not isinstance(conditions, Mapping):
            raise SurveyError(_('Give the filter as a dict, such as {{"Course": "CS101"}}.'))
        if not conditions:
            return self
        earlier = self.filter.conditions if self.filter else {}
        return self.of_rows(
            *rows_where(self.whole.table, self.whole.questions, [*earlier.items(), *conditions.items()])
        )

    def of_rows(self, rows: np.ndarray, conditions: Mapping[str, tuple[str, ...]]) -> "Survey":
        """Return these rows of `whole`, which meet the conditions."""
        table = self.whole.table.iloc[rows].reset_index(drop=True)
        return replace(self, table=table, filter=Filter(self.whole, rows, conditions))


def _refuse_change(self: object, *args: object, **kwargs: object) -> Never:
    if isinstance(self, _Roles) or args[0] == "roles":
        raise SurveyError(_("A survey's roles cannot be assigned. Use read_survey(file, roles={{column: role}})."))
    raise SurveyError(_("A survey cannot be changed. Change a copy of its table, and pass that to read_survey."))


Survey.__setattr__ = _refuse_change  # type: ignore[method-assign]  # in place of FrozenInstanceError


class _Roles(dict[str, Role]):
    """Refuses a change, which would otherwise be lost without a word."""

    __setitem__ = __delitem__ = __ior__ = update = pop = popitem = clear = setdefault = _refuse_change

    def __reduce__(self) -> tuple:
        return dict, (dict(self),)
