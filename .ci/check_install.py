"""Install the tutor into a clean environment, and use all of it from outside the checkout.

`python .ci/check_install.py [wheel|git|pip]`: a built wheel, the last commit by git URL, or pip on the folder.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from thegame.lab.browser import Server, chromium

CHECKOUT = Path(__file__).resolve().parents[1]
PATIENCE_MS = 300_000

# An address, and what only the right page shows.
PAGES = {
    "page=play&seed=42&players=2": '[data-card="84"]',
    "page=learn&lesson=1": "[data-pile=a]",
    "page=review&example=1": "[data-pile=a]",
    "page=review&tab=position": "[data-cell='50']",
    "page=classroom": 'a[href*="demo=6"]',
    **{f"page=classroom&demo={number}": "main h1" for number in range(1, 9)},
}


def run(*command, **options):
    return subprocess.run([*map(str, command)], check=True, stdout=subprocess.PIPE, **options).stdout


def install(source, work):
    """The new environment's folder of programs."""
    programs = work / "venv" / ("Scripts" if os.name == "nt" else "bin")
    if source == "pip":
        run(sys.executable, "-m", "venv", work / "venv")
        run(programs / "python", "-m", "pip", "install", "--quiet", CHECKOUT)
        return programs
    if source == "wheel":
        run("uv", "build", "--quiet", "--out-dir", work / "dist", CHECKOUT)
    package = next((work / "dist").glob("*.whl")) if source == "wheel" else f"git+{CHECKOUT.as_uri()}"
    run("uv", "venv", "--quiet", "--python", sys.executable, work / "venv")
    run("uv", "pip", "install", "--quiet", "--python", work / "venv", package)
    return programs


def check_files(programs, work):
    """Weights, lessons, catalogues, scripts and notebooks: whatever is committed is installed."""
    where = run(programs / "python", "-c", "import thegame; print(thegame.__path__[0])", cwd=work, text=True)
    package = Path(where.strip())
    assert package.is_relative_to(work), f"thegame was imported from {package}"
    committed = run("git", "ls-files", "thegame", "notebooks", "tutor.py", cwd=CHECKOUT, text=True).splitlines()
    places = [package.parent / name if name.startswith("thegame/") else package / "app" / name for name in committed]
    assert places and not (missing := [place for place in places if not place.is_file()]), missing


def check_commands(programs, work):
    (work / "deal.game").write_text("players: 2\nseed: 42\n", encoding="utf-8")
    hint = json.loads(run(programs / "thegame", "--lang", "ru", "hint", "--json", "deal.game", cwd=work))
    assert not hint["options"][0]["reasons"][0].isascii(), hint
    run(programs / "thegame", "copy", "mine", cwd=work)
    notebook = work / "mine" / "notebooks" / "position.py"
    edited = notebook.read_text(encoding="utf-8").replace("    return\n", '    "Edited by a teacher"\n    return\n', 1)
    notebook.write_text(edited, encoding="utf-8")


def check_pages(programs, work):
    with chromium() as browser:
        serve = [str(programs / "thegame"), "serve"]
        # A page closes before its server, or it would keep calling it while the next one starts.
        with Server(command=serve) as server, browser.new_page() as page:
            # English is in the source, so two pages do for it; Russian needs files that might be left out.
            visits = [(address, "en", "Play") for address in list(PAGES)[:2]]
            for address, language, first_tab in visits + [(address, "ru", "Играть") for address in PAGES]:
                print(f"{address}&lang={language}", flush=True)
                page.goto(f"{server.url}?{address}&lang={language}", timeout=PATIENCE_MS)
                expect(page.locator("header nav a").first).to_have_text(first_tab)
                expect(page.locator(PAGES[address]).first).to_be_attached()
            assert "Traceback" not in server.log, server.log
        with Server(command=[*serve, str(work / "mine")]) as server, browser.new_page() as page:
            page.goto(f"{server.url}?page=review&tab=position", timeout=PATIENCE_MS)
            expect(page.get_by_text("Edited by a teacher")).to_be_visible()


def main(source="wheel"):
    if source not in ("wheel", "git", "pip"):
        sys.exit(__doc__)
    expect.set_options(timeout=PATIENCE_MS)
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder).resolve()
        programs = install(source, work)
        # From here on, files and the console are ASCII unless the code says otherwise.
        os.environ.update(LC_ALL="C", PYTHONCOERCECLOCALE="0", PYTHONUTF8="0")
        for check in (check_files, check_commands, check_pages):
            check(programs, work)
    print(f"The tutor works when installed ({source}).")


if __name__ == "__main__":
    main(*sys.argv[1:2])
