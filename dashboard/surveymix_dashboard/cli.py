"""The `surveymix` command."""

import argparse


def main() -> None:
    parser = argparse.ArgumentParser(prog="surveymix")
    parser.add_argument("--port", type=int)
    parser.add_argument("--host")
    parser.add_argument("--no-browser", action="store_true")
    arguments = parser.parse_args()
    from surveymix_dashboard.launcher import launch
    from surveymix_dashboard.workspace import Workspace

    launch(Workspace(), arguments.host, arguments.port, not arguments.no_browser)
