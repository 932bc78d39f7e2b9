"""A reader of the report, in Chromium."""

import re
from contextlib import contextmanager
from urllib.parse import quote


class Reader:
    def __init__(self, tab):
        self.tab = tab

    def go(self, *parts, within=""):
        address = "/".join(quote(str(part), safe="") for part in parts) + within
        self.tab.evaluate("address => { location.hash = address }", address)
        return self.settle()

    def settle(self):
        """Wait until the view is shown and its charts are drawn, and see that it is sound."""
        self.tab.evaluate("new Promise((resume) => setTimeout(resume)).then(drawCharts)")
        assert self.tab.evaluate("document.documentElement.scrollWidth <= innerWidth"), self.tab.url
        assert not re.search(r"\b(null|undefined|NaN|false|object)\b", self.words()), self.tab.url
        return self

    def follow(self, link):
        link.first.click()
        return self.settle()

    def words(self, selector="main"):
        return " ".join(self.tab.inner_text(selector).split())

    def card(self, title):
        return self.tab.locator(".card:visible", has=self.tab.locator("h2", has_text=title)).first

    def rows(self, within):
        """The words of each row, once every list in `within` is open in full."""
        while (more := within.locator("button.more")).count():
            more.first.click()
        return [" ".join(row.split()) for row in within.locator("tbody tr").all_inner_texts()]

    def points(self, chart):
        """What the arrow keys read from a chart, from its first point to its last."""
        place = self.tab.locator(f"[data-chart={chart}]")
        read = []
        for _ in range(place.locator(".mark-symbol.role-mark path").count()):
            place.press("ArrowRight")
            read.append(place.locator(".readout").inner_text())
        return read


@contextmanager
def reading(browser, path, width=1366, **options):
    """The page, which must log, fetch and pop up nothing."""
    tab, troubles = browser.new_page(viewport={"width": width, "height": 768}, **options), []
    tab.on("console", lambda message: troubles.append(message.text))
    tab.on("pageerror", troubles.append)
    tab.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
    tab.on("request", lambda ask: ask.url.startswith(path.as_uri()) or troubles.append(ask.url))
    tab.goto(path.as_uri())
    yield Reader(tab)
    tab.close()
    assert troubles == []


def printed_pages(tab):
    return len(re.findall(rb"/Type\s*/Page\b", tab.pdf(format="Letter")))
