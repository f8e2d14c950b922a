import pytest
from browser.lab import chromium, running_lab
from browser.pages import offline_pages


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab"), browser) as started:
        yield started


@pytest.fixture
def open_notebook(lab):
    """Opens notebooks, and fails the test if a page threw or asked anything of another host."""
    opened = []

    def open_one(*cells, **options):
        opened.append(lab.open(*cells, **options))
        return opened[-1]

    yield open_one
    for notebook in opened:
        errors, requests = list(notebook.errors), list(notebook.requests)
        notebook.close()
        assert errors == []
        assert [url for url in requests if not url.startswith((lab.url, "blob:", "data:"))] == []


@pytest.fixture
def open_page(browser):
    with offline_pages(browser) as open_file:
        yield open_file
