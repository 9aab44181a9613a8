"""What `cluster` returns: the findings, and the ways to take them away."""

from os import PathLike
from pathlib import Path

from surveymix.language import speaking
from surveymix.reports.saving import save_file
from surveymix.study.findings import Findings


class Result(Findings):
    def export(self, suffix: str, language: str | None = None) -> bytes:
        """The content of a .html, .docx, .xlsx, .csv, .json, .py or .surveymix file."""
        from surveymix.reports.formats import writer_for  # the writers' libraries are slow to import

        with speaking(language):
            return writer_for(suffix)(self)

    def save(self, path: str | PathLike[str], language: str | None = None) -> None:
        """Write the export that the path's suffix names. The file appears whole or not at all."""
        save_file(Path(path), lambda suffix: self.export(suffix, language), self.survey.sources)
