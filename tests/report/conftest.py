import shutil

import pytest
from playwright.sync_api import sync_playwright


# Playwright's event loop must be gone before a module with trio's begins.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))
