"""Redraws the pictures in docs/images from the synthetic examples."""

from pathlib import Path

from playwright.sync_api import Page

from browsing import dashboard, settle
from example_surveys import EXAMPLES
from surveymix.language import speaking

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def photograph(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    settle(page)
    page.wait_for_timeout(1000)
    page.screenshot(path=IMAGES / f"{name}.png")


def open_example(page: Page, language: str) -> None:
    with speaking(language):
        page.get_by_role("button", name=str(EXAMPLES[f"programme_{language}"].title)).click()
    page.locator(".st-key-part_ratings > *").first.wait_for()


def main() -> None:
    with dashboard(height=1000) as page:
        open_example(page, "en")
        photograph(page, "summary")
        for name in ("Themes", "Compare", "Clusters"):
            page.get_by_role("link", name=name).first.click()
            photograph(page, name.lower())
    with dashboard("ja-JP", height=1000) as page:
        open_example(page, "ja")
        photograph(page, "summary-ja")


if __name__ == "__main__":
    main()
