"""What the pages cost to write and to open: python -m benchmarks.report output/latest/tables"""

import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from costvar.report import aliases, write_report
from costvar.report.packets import write_packets

OPENINGS = 5


def open_once(browser: Browser, page: Path) -> tuple[float, float]:
    """Seconds until the page answers a search, and until the first practice's chart is drawn."""
    tab = browser.new_page()
    tab.goto(page.as_uri())
    usable = tab.evaluate("performance.now()")
    drawn = tab.evaluate("""
        location.hash = address("practice", PRACTICES[0]?.id), show(),
        drawing.then(() => performance.now())""")
    tab.close()
    return usable / 1000, drawn / 1000


def main(tables: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        page, started = Path(folder) / "report.html", time.process_time()
        write_report(tables, tables, page)
        print(f"written in {time.process_time() - started:.1f} CPU-s")
        print(f"{page.stat().st_size / 1e6:.1f} MB")
        started = time.process_time()
        write_packets(tables, Path(folder) / "packets", aliases.new_key())
        sizes = [path.stat().st_size for path in Path(folder).glob("packets/providers/*")]
        print(f"{len(sizes)} providers' pages in {time.process_time() - started:.1f} CPU-s")
        print(f"the largest is {max(sizes, default=0) / 1e3:.0f} kB")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        openings = [open_once(browser, page) for _ in range(OPENINGS)]
        usable, drawn = map(statistics.median, zip(*openings, strict=True))
        print(
            f"usable in {usable:.1f} s, a practice drawn in {drawn:.1f} s (medians of {OPENINGS})"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
