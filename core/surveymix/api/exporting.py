"""What all the results that can be written to a file share."""

from abc import ABC, abstractmethod
from os import PathLike
from pathlib import Path
from typing import Any

from surveymix.language import speaking
from surveymix.study.saving import save_file


class Exportable(ABC):
    """A result that writes files. Its own docstring lists their suffixes."""

    survey: Any  # a Survey, as a field or a property. Its files are never overwritten

    def export(self, suffix: str, language: str | None = None) -> bytes:
        """Return the content of the file that a suffix such as ".xlsx" names, in "en" (the default) or "ja"."""
        with speaking(language):
            return self._write(suffix)

    def save(self, path: str | PathLike[str], language: str | None = None) -> None:
        """Write the export that the path's suffix names. The file appears whole or not at all."""
        save_file(Path(path), lambda suffix: self.export(suffix, language), self.survey.sources)

    @abstractmethod
    def _write(self, suffix: str) -> bytes: ...
