"""`surveymix` with no command: the dashboard."""

import os
import sys
import webbrowser
from argparse import Namespace
from urllib.parse import urlsplit

from surveymix.coders.chat import ADDRESS_VARIABLE, Server
from surveymix.language import LANGUAGES, _
from surveymix.study.decisions import Decisions
from surveymix.study.store import Store
from surveymix.text.sentence_model import has_model
from surveymix_dashboard.commands.arguments import given, study_from
from surveymix_dashboard.gate import Keys
from surveymix_dashboard.launcher import launch
from surveymix_dashboard.opening import is_project
from surveymix_dashboard.running import Running
from surveymix_dashboard.users import users
from surveymix_dashboard.warmup import fetch


def run(arguments: Namespace) -> None:
    owner, running = users.owner, None if arguments.no_save else _open_store()
    other = running and running.other_copy()
    owner.language = arguments.language or owner.language
    if arguments.llm_address:
        os.environ[ADDRESS_VARIABLE] = Server(arguments.llm_address).address
    if arguments.files or arguments.settings:
        study = study_from(arguments)
        study.survey  # noqa: B018 (a filter that leaves nobody is refused here, and not in the browser)
        is_plain = study.decisions == Decisions() and not any(map(is_project, arguments.files))
        is_plain &= not given(arguments, "sheet", "encoding", "delimiter", "header_row")
        owner.first_study = ((owner.resume(study.original.sources) if is_plain else None) or owner.open(study)).key
    if other and not (arguments.host or arguments.llm_address) and arguments.port in (None, urlsplit(other[0]).port):
        address, keys = other
        query = f"&study={owner.first_study}" if owner.first_study else ""
        print(_("Surveymix is already running, at {url}", url=address + keys.issue(False) + query))
        if not arguments.no_browser:
            webbrowser.open(address + keys.issue(False) + query)
        return

    def on_start(address: str, keys: Keys) -> None:
        if running:
            running.publish(address, keys)
        if arguments.get_model and not has_model():
            fetch.start()

    launch(arguments.host, arguments.port, not arguments.no_browser, on_start)


def _open_store() -> Running | None:
    """Give the owner their store and their last language. Return None where the folder cannot be written."""
    store = Store()
    try:
        users.secret, users.owner.store = store.secret(), store
    except OSError as error:
        print(_("Your work will not be saved: {path} cannot be written.", path=error.filename), file=sys.stderr)
        return None
    users.owner.language = language if (language := store.setting("language")) in LANGUAGES else None
    return Running(store)
