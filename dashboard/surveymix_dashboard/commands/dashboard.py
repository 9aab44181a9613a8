"""`surveymix` with no command: the dashboard."""

import sys
from argparse import Namespace

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.study.decisions import Decisions
from surveymix.study.store import Store
from surveymix.text.sentence_model import has_model
from surveymix_dashboard.commands.arguments import given, study_from
from surveymix_dashboard.launcher import launch
from surveymix_dashboard.opening import is_project
from surveymix_dashboard.users import users


def run(arguments: Namespace) -> None:
    owner = users.owner
    owner.language = arguments.language
    if not arguments.no_save:
        store = Store()
        try:
            users.secret, owner.store = store.secret(), store
        except OSError as error:
            warning = _("Your work will not be saved: {path} cannot be written.", path=error.filename)
            print(warning, file=sys.stderr)
    if arguments.files or arguments.settings:
        study = study_from(arguments)
        study.survey  # noqa: B018 (a filter that leaves nobody is refused here, and not in the browser)
        is_plain = study.decisions == Decisions() and not any(map(is_project, arguments.files))
        is_plain &= not given(arguments, "sheet", "encoding", "delimiter", "header_row")
        owner.first_study = (is_plain and owner.with_digest(study.digest)) or owner.open(study).key
    if arguments.get_model:
        _fetch_model()
    launch(arguments.host, arguments.port, not arguments.no_browser)


def _fetch_model() -> None:
    if has_model():
        return
    from surveymix_dashboard.commands import get_model  # slow to import, and needed once

    try:
        get_model.fetch()
    except SurveyError as error:
        print(error, _("Surveymix starts without it, and finds themes from words alone."), sep="\n", file=sys.stderr)
