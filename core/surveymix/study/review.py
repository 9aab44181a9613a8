"""The ways to a count that can be trusted: another reader's coding, a second coder, and a blind sample."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
from msgspec import structs
from pandas.api.types import is_integer

from surveymix.coders import editing, methods, scores, sheets
from surveymix.coders.chat import USUAL_ADDRESS, Server
from surveymix.coders.editing import marks_of
from surveymix.coders.language_model import ModelReader
from surveymix.coders.records import Marks, Sample
from surveymix.errors import SurveyError
from surveymix.facts.themes import tabled_themes
from surveymix.language import _, current_language, speaking
from surveymix.privacy.gate import Gate, gate_of
from surveymix.progress import Progress, unwatched
from surveymix.reading.answers import told_apart
from surveymix.reading.files.sources import File, naming, sources_of
from surveymix.study.project_file import write_project
from surveymix.study.saving import save_file
from surveymix.study.study import Study
from surveymix.study.themes import themes_for, without_changes
from surveymix.themes.edits import ThemeEdits
from surveymix.themes.records import Themes
from surveymix.wording import sentences

LEAST_READ = 0.9  # of the writers, for a coder's marks to be the coding
SAMPLE_SIZE, SAMPLED_THEMES = 50, 6


@dataclass(frozen=True, eq=False, repr=False)
class Review:
    """The coding of some open questions, and its coders. `surveymix.review` makes one, and each change returns another.

    Coders and samples cover the whole survey, whatever its filter, and their rows count from 0 in it.
    """

    study: Study
    titles: tuple[str, ...]
    language: str = field(default_factory=current_language.get)

    @property
    def themes(self) -> Themes:
        """The themes of the whole survey, as they stand."""
        with speaking(self.language):
            return themes_for(self.study, self.titles, whole=True)

    @property
    def coders(self) -> dict[str, Marks]:
        """The sheets and models that have read these answers, by name."""
        return {one.coder: one for one in self.study.decisions.coders if self._is_about(one)}

    @property
    def sample(self) -> Sample | None:
        """The blind sample, if one was drawn from these answers under the present reader."""
        own = (one for one in self.study.decisions.samples if self._is_about(one.before))
        return next((one for one in own if one.before.coder == self.themes.reader), None)

    def sheet(self) -> pd.DataFrame:
        """Return the masked answers, with an empty column for each theme."""
        marks = marks_of(self.themes, [one for group in tabled_themes(self.themes).values() for one in group])
        return sheets.blank_sheet(self.themes, marks, self._gate())

    def with_sheet(self, file: File) -> "Review":
        """Take a coded sheet. One that covers nine in ten writers becomes the coding."""
        source = sources_of(file)[0]
        known = [
            one for marks in (*self.coders.values(), marks_of(self.themes, self.themes.themes)) for one in marks.themes
        ]
        with naming(source.name):
            marks = sheets.read_sheet(source, self.themes, known, self._gate())
        if marks not in self.coders.values():  # two colleagues may return files of one name
            marks = structs.replace(marks, coder=told_apart([*self.coders, marks.coder])[-1])
        review = self._with_coder(marks)
        return review.using(marks.coder) if self.is_complete(marks) else review

    def preview(self) -> str:
        """Return the first request that a language model would be sent, exactly."""
        reader = ModelReader(self.themes, self._gate())
        return json.dumps(reader.proposal(reader.start(""), 0), ensure_ascii=False, indent=1)

    def with_model(
        self,
        model: str,
        address: str = USUAL_ADDRESS,
        *,
        key: str = "",
        approved: bool = False,
        keep: Callable[["Review"], object] = lambda review: None,
        progress: Progress = unwatched,
    ) -> "Review":
        """Let a language model code the answers, going on from where it stopped before.

        Parameters
        ----------
        model, address, key : str
            Of a server with the OpenAI chat protocol. Only the model's name is stored.
        approved : bool
            Needed for a server on another computer. It says that you have read `preview()`.
        keep : callable
            Gets the review with the work so far, after each reply. A SurveyError carries it too, as `review`.
        """
        server = Server(address, model, key)
        reader = ModelReader(self.themes, self._gate(), server.is_local)
        if not (server.is_local or approved is True):
            raise SurveyError(
                _("This would send the answers to another computer. Read preview(), then pass approved=True.")
            )
        review = self
        try:
            for done, share in reader.steps(self.coders.get(model) or reader.start(model), server.ask):
                keep(review := self._with_coder(done))
                progress(share)
            return review.using(model)
        except SurveyError as error:
            error.review = review  # type: ignore[attr-defined]
            raise

    def is_complete(self, marks: Marks) -> bool:
        """Return whether a coder has read enough for the marks to be the coding."""
        return len(marks.read) >= LEAST_READ * self.themes.base

    def using(self, coder: str) -> "Review":
        """Make a coder's marks the coding, or with "" Surveymix's own.

        Yes-or-no answers hold for every coding. Other changes are set aside, and come back with their coding.
        """
        marks = self.coders.get(coder)
        if coder and not (marks and self.is_complete(marks)):
            raise SurveyError(_("{coder} has not coded enough of the answers to give the counts.", coder=coder))
        decisions, cleared = self.study.decisions, without_changes(self.study, self.titles).decisions.themes
        left, taken = self._key(self.themes.reader), self._key(coder)
        aside = {**decisions.edits_aside, left: editing.set_aside(decisions.themes, cleared)}
        edits = editing.with_marks(editing.restored(cleared, aside.pop(taken, ThemeEdits())), marks, self.themes)
        return replace(self, study=self.study.decide(themes=edits, edits_aside=aside))

    def without(self, coder: str) -> "Review":
        """Forget a coder's work."""
        study = (self.using("") if coder == self.themes.reader else self).study
        others = tuple(one for one in study.decisions.coders if one is not self.coders.get(coder))
        aside = {key: edits for key, edits in study.decisions.edits_aside.items() if key != self._key(coder)}
        return replace(self, study=study.decide(coders=others, edits_aside=aside))

    def agreement(self) -> dict[tuple[str, str], pd.DataFrame]:
        """Return a table of themes for each two coders. A lone coder who is not in use is set against Surveymix."""
        coders = self.coders
        if len(coders) == 1 and not self.themes.reader:
            coders["Surveymix"] = marks_of(self.themes, self.themes.themes)
        return {(a, b): scores.agreement(coders[a], coders[b], self.language) for a, b in combinations(coders, 2)}

    def with_sample(self, size: int = SAMPLE_SIZE, names: Iterable[str] = (), seed: int = 0) -> "Review":
        """Draw writers at random, to code blind for the named themes: by default the commonest."""
        themes = self.themes
        chosen = [themes.theme(name) for name in names] or list(themes.themes)[:SAMPLED_THEMES]
        if not (is_integer(size) and size > 0 and chosen and themes.base):
            raise SurveyError(_("A sample needs at least one response and one theme."))
        before = marks_of(themes, chosen)
        # Other rows after a finished sample, whose answers are in the coding by now.
        rng = np.random.default_rng([seed, len(themes.answers(chosen[0].id))])
        return self._with_sample(Sample(before, tuple(rng.permutation(before.read)[:size].tolist())))

    def sampled(self, said: Mapping[int, Iterable[str]]) -> "Review":
        """Take the names of the themes that the next of `sample.rows` raise. Once all are in, they enter the coding."""
        sample = self.sample
        waiting = sample.rows[len(sample.said) :][: len(said)] if sample else ()
        if not sample or not said or {*waiting} != {*said}:
            raise SurveyError(_("Give the themes of the sample's rows, in the order drawn."))
        ids = {one.id for one in sample.before.themes}
        found = (tuple(name if name in ids else self.themes.theme(name).id for name in said[row]) for row in waiting)
        sample = structs.replace(sample, said=(*sample.said, *found))
        study = self.study.decide(themes=editing.with_sample(self.themes, sample)) if sample.is_done else self.study
        return replace(self, study=study)._with_sample(sample)

    def one_back(self) -> "Review":
        """Take back the last response of an unfinished sample."""
        return self._with_sample(structs.replace(self.sample, said=self.sample.said[:-1])) if self.sample else self

    def scores(self) -> pd.DataFrame:
        """Return each sampled theme's `precision`, `recall`, `kappa`, and corrected `share` from `low` to `high`."""
        if not (self.sample and self.sample.is_done):
            raise SurveyError(_("Give the themes of the sample's rows, in the order drawn."))
        return scores.sample_scores(self.sample, self.language)

    def method(self) -> str:
        """Return what a report's methods say about the coders and the sample."""
        return sentences(self._method(gate_of(self.study.survey, self.study.decisions.masking)))

    def save(self, path: str | Path) -> None:
        """Write the project file, which `surveymix.review` and the dashboard open."""
        save_file(Path(path), lambda _suffix: write_project(self.study), self.study.original.sources)

    def _method(self, gate: Gate) -> Iterator[str]:
        files = [name for name, one in self.coders.items() if one.kind == "sheet"]  # often named after a person
        names = {name: _("Coder {number}", number=number) for number, name in enumerate(files, 1)}
        if reader := self.coders.get(self.themes.reader):
            yield from methods.describe_reader(reader, names.get(reader.coder, reader.coder), self.themes.base)
        for pair, table in self.agreement().items():
            if table["kappa"].notna().any():
                yield methods.describe_agreement(table, *(names.get(name, name) for name in pair))
        if self.sample and self.sample.is_done:
            yield from methods.describe_sample(self.sample, gate)

    def _gate(self) -> Gate:
        """Return the gate for answers that are about to leave Surveymix."""
        gate = gate_of(self.study.survey, self.study.decisions.masking)
        check_not_names(self.themes, gate)
        return gate

    def _key(self, coder: str) -> str:
        return "\n".join((coder, *self.titles))

    def _is_about(self, marks: Marks) -> bool:
        return marks.questions == self.titles and marks.digest == marks_of(self.themes, ()).digest

    def _with_coder(self, marks: Marks) -> "Review":
        others = (
            one for one in self.study.decisions.coders if (one.coder, one.questions) != (marks.coder, self.titles)
        )
        return replace(self, study=self.study.decide(coders=(*others, marks)))

    def _with_sample(self, sample: Sample) -> "Review":
        others = (one for one in self.study.decisions.samples if one is not self.sample)
        return replace(self, study=self.study.decide(samples=(*others, sample)))


def check_not_names(themes: Themes, gate: Gate) -> None:
    """Refuse to write out the answers to a question that asks for people's names."""
    for one in themes.survey.questions:
        if one.title in themes.questions and gate.withholds(one):
            raise SurveyError(
                _("The answers to “{question}” are people's names, so they are not written out.", question=one.name)
            )


def describe_coders(study: Study, sets: Sequence[Themes]) -> str:
    """Return the methods' sentences on the coders and samples of a report's questions. Names in them are masked."""
    decisions, told = study.decisions, {title for themes in sets for title in themes.questions}
    asked = dict.fromkeys(one.questions for one in (*decisions.coders, *(one.before for one in decisions.samples)))
    return sentences(Review(study, titles).method() for titles in asked if told.issuperset(titles))
