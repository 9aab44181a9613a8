"""Download buttons. A file is written only when its button is pressed."""

from pathlib import PurePath

import streamlit as st

from surveymix.classification import Classification
from surveymix.result import Result
from surveymix_dashboard.workspace import Workspace


def button(
    work: Workspace, outcome: Result | Classification, suffix: str, label: str, kind: str, primary: bool = False
) -> None:
    language = work.language  # the file is written on a thread of its own
    st.download_button(
        label,
        lambda: outcome.export(suffix, language),
        f"{PurePath(work.loaded.sources[0].name).stem}-{kind}{suffix}",
        "application/octet-stream",
        key=f"download{suffix}",
        on_click="ignore",
        type="primary" if primary else "secondary",
        icon=":material/download:",
    )
