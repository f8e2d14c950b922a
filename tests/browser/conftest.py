import pytest
from browser.lab import SharedTab, chromium, running_lab
from browser.pages import offline_pages


@pytest.fixture(scope="package")
def browser():
    # It draws as Chromium does, at half the cost, since it has no window to keep up.
    with chromium("chromium-headless-shell") as launched:
        yield launched


@pytest.fixture(scope="package")
def lab(browser, tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab"), browser) as started:
        yield started


@pytest.fixture(scope="package")
def shared_tab(lab):
    return SharedTab(lab)


@pytest.fixture
def open_file(shared_tab):
    """Opens a notebook of the lab's folder. Fails if the page threw or asked another host."""
    yield shared_tab.open_file
    if shared_tab.notebook:
        faults = shared_tab.notebook.faults()
        shared_tab.clear()
        assert faults == []


@pytest.fixture
def open_notebook(lab, open_file):
    """The same for a new notebook with these code cells, not yet run."""
    return lambda *cells, **size: open_file(lab.write_notebook(cells), **size)


@pytest.fixture
def open_in_new_tab(lab):
    """Slower than `open_notebook`. It is for a test that changes JupyterLab or the browser."""
    opened = []

    def open_one(*cells, **options):
        opened.append(lab.open(*cells, **options))
        return opened[-1]

    yield open_one
    for notebook in opened:
        faults = notebook.faults()
        notebook.close()
        assert faults == []


@pytest.fixture
def open_page(browser):
    with offline_pages(browser) as open_file:
        yield open_file
