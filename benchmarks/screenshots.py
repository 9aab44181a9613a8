"""Redraws the pictures in docs/images from the synthetic examples."""

from pathlib import Path

from browsing import dashboard, settle
from playwright.sync_api import Page

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def photograph(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    settle(page)
    page.wait_for_timeout(1000)
    page.screenshot(path=IMAGES / f"{name}.png")


def open_example(page: Page, title: str) -> None:
    page.get_by_role("button", name=title).click()
    page.locator(".sm-quote").first.wait_for()
    settle(page)


def main() -> None:
    with dashboard() as page:
        open_example(page, "Three kinds of learner (synthetic, English)")
        photograph(page, "clusters")
        page.get_by_role("tab").first.evaluate("tab => tab.scrollIntoView({block: 'start'})")
        photograph(page, "card")
        for name in ("Data", "Check", "Export", "Classroom"):
            page.get_by_role("link", name=name).first.click()
            if name == "Classroom":
                settle(page)
                page.locator("[data-part=menu]").select_option(index=5)
            photograph(page, name.lower())
    with dashboard("ja-JP") as page:
        open_example(page, "3つの学び方（架空データ・日本語）")
        photograph(page, "clusters-ja")


if __name__ == "__main__":
    main()
