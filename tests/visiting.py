"""The pages driven from the entry script with no browser, for the tests in dashboard/."""

from pathlib import Path

from streamlit.testing.v1 import AppTest

import surveymix_dashboard
from surveymix_dashboard.opening import open_example
from surveymix_dashboard.users import User

ENTRY = Path(surveymix_dashboard.__file__).with_name("app.py")


class Visit:
    """Starts on a `page` of a study or of a bundled example. Every step fails the test if it leaves a traceback."""

    def __init__(self, study=None, page="data", user=None):
        self.app, self.user = AppTest.from_file(ENTRY, default_timeout=120), user or User()
        self.app.session_state.user = self.user
        self.run()
        if study is not None:
            opened = (open_example(study), study) if isinstance(study, str) else (study,)
            self.app.session_state.study = self.user.open(*opened).key
            self.go(page)

    @property
    def desk(self):
        return self.app.session_state.desk

    @property
    def errors(self):
        """Refusals too, which come as toasts."""
        return " ".join(message.value.replace("\\", "") for message in [*self.app.error, *self.app.toast])

    def run(self):
        assert not self.app.run().exception, "\n".join(
            [*self.app.exception[0].stack_trace, self.app.exception[0].message]
        )
        return self

    def go(self, page):
        self.app.switch_page(f"views/{page}.py")
        return self.run()

    def upload(self, **files):
        if self.desk:
            self.click("Open another file")
        self.app.file_uploader[0].set_value([(name, data, "text/csv") for name, data in files.items()])
        return self.run()

    def widget(self, kind, label):
        """The first widget whose label holds `label`, or that is bound under that name."""
        return next(
            one for one in getattr(self.app, kind) if label in one.label or str(one.key).startswith(label + ":")
        )

    def set(self, kind, label, value):
        self.widget(kind, label).set_value(value)
        return self.run()

    def click(self, label):
        self.widget("button", label).click()
        return self.run()

    def tab(self, label):
        self.app.session_state[f"{self.app.session_state.page}:{self.app.tabs[0].label}"] = label
        return self.run()
