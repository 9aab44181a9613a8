"""Fetching the sentence model in the background, while the dashboard is in use."""

import threading
from dataclasses import dataclass
from functools import partial

from surveymix.errors import SurveyError
from surveymix_dashboard import warmup


@dataclass
class Fetch:
    share: float | None = None  # done so far; None unless it is under way
    failure: str = ""  # the cause, if the last attempt failed

    def start(self) -> None:
        if self.share is None:
            self.share, self.failure = 0.0, ""
            threading.Thread(target=self._run, daemon=True).start()

    def _run(self) -> None:
        warmup.start()
        warmup.wait_for_imports()
        from surveymix_dashboard.commands.get_model import install  # slow to import, and needed once

        try:
            install(None, partial(setattr, self, "share"))
        except SurveyError as error:
            self.failure = str(error.__cause__ or error)
        finally:
            self.share = None


fetch = Fetch()
