"""Build the playground into playground/dist: `python -m playground.build`. It needs Node."""

import json
import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from bunnyproof import Game, game_page, shortest, verdict_page

HERE = Path(__file__).parent
ROOT = HERE.parent
SITE = HERE / "dist"

# Compiled wheels fit one Python and one platform, which are those of this Pyodide.
PYODIDE = "pyodide@314.0.8"
PYTHON = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
HIGHS = "highs@1.15.4"
HIGHS_FILES = ("build/highs.mjs", "build/highs.wasm", "LICENSE")
# A browser has no terminal, Numba or psutil. answers/highspy.py stands in for highspy.
LEFT_OUT = ("rich", "typer", "numba", "psutil", "highspy")


def build(site: Path) -> None:
    """Make the site in a folder that does not exist yet."""
    shutil.copytree(HERE / "site", site)
    _allow_the_pages(site / "index.html")
    _pack_answers(site / "answers.zip")
    _fetch_from_npm(PYODIDE, PYODIDE_FILES, site / "pyodide")
    _fetch_from_npm(HIGHS, HIGHS_FILES, site / "highs")
    _gather_wheels(site / "wheels")
    (site / "wheels.json").write_text(json.dumps(_wheel_of_each_module(site), indent=1))
    _run("node", str(HERE / "precompile.mjs"), str(site.resolve()))


def _allow_the_pages(index: Path) -> None:
    """Add the scripts and styles of the library's pages to the Content-Security-Policy."""
    result = shortest(Game(3))
    hashes = re.findall(r"'sha256-[^']+'", verdict_page(result) + game_page(result))
    template = Template(index.read_text("utf-8"))
    index.write_text(template.substitute(page_hashes=" ".join(sorted(set(hashes)))), "utf-8")


def _pack_answers(path: Path) -> None:
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for source in [HERE / "__init__.py", *sorted((HERE / "answers").glob("*.py"))]:
            is_stand_in = source.name == "highspy.py"
            archive.write(source, source.name if is_stand_in else source.relative_to(ROOT))


def _fetch_from_npm(package: str, files: tuple[str, ...], folder: Path) -> None:
    folder.mkdir()
    with TemporaryDirectory() as fetched:
        _run("npm", "pack", "--loglevel=error", f"--pack-destination={fetched}", package)
        (packed,) = Path(fetched).iterdir()
        with tarfile.open(packed) as archive:
            for file in files:
                content = archive.extractfile(f"package/{file}")
                assert content is not None, f"{file} is no plain file"
                (folder / Path(file).name).write_bytes(content.read())


def _gather_wheels(folder: Path) -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    needed = [each for each in project["dependencies"] if not each.startswith(LEFT_OUT)]
    for_pyodide = ["--only-binary=:all:", f"--python-version={PYTHON}", f"--platform={PLATFORM}"]
    _pip("wheel", "--no-deps", f"--wheel-dir={folder}", str(ROOT))
    _pip("download", *for_pyodide, f"--dest={folder}", *needed)


def _pip(*arguments: str) -> None:
    _run(sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments)


def _run(program: str, *arguments: str) -> None:
    path = shutil.which(program)
    if path is None:
        sys.exit(f"error: the playground's build needs {program}, which is not on PATH")
    subprocess.run([path, *arguments], check=True, stdout=subprocess.DEVNULL)


def _wheel_of_each_module(site: Path) -> dict[str, str]:
    wheels = {}
    for wheel in sorted((site / "wheels").iterdir()):
        with ZipFile(wheel) as archive:
            for name in archive.namelist():
                if package := re.fullmatch(r"(\w+)/__init__\.py", name):
                    wheels[package[1]] = f"wheels/{wheel.name}"
    return wheels


def main() -> None:
    # The last site stays until the new one is whole.
    with TemporaryDirectory() as scratch:
        try:
            build(Path(scratch, "site"))
        except subprocess.CalledProcessError as error:
            sys.exit(f"error: {error}")
        shutil.rmtree(SITE, ignore_errors=True)
        shutil.move(Path(scratch, "site"), SITE)
    print(f"The playground is in {SITE}. Any web server can serve it, such as this one:")
    print(f"python -m http.server --bind 127.0.0.1 --directory {SITE}")


if __name__ == "__main__":
    main()
