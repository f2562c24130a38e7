from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests import browser

ORIGIN = "http://site.test"


@pytest.fixture(scope="module")
def chromium():
    with browser.chromium() as launched:
        yield launched


@pytest.fixture
def visit(chromium):
    """Opens a page of a folder as a site. An error that it leaves uncaught fails the test."""
    pages, errors = [], []

    def open_page(name, folder=".", **options):
        def serve(route):
            path = Path(folder, urlsplit(route.request.url).path[1:])
            route.fulfill(**{"path": path} if path.is_file() else {"status": 404})

        page = chromium.new_page(**{"viewport": {"width": 600, "height": 400}} | options)
        pages.append(page)
        page.on("pageerror", errors.append)
        page.route("**", serve)
        page.goto(f"{ORIGIN}/{name}")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert errors == []
