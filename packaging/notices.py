"""Prints the notices of all that is built into the game: `python3 -X utf8 packaging/notices.py [TARGET]`."""

import json
import re
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import TypedDict

ROOT = Path(__file__).resolve().parent.parent
LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
NOT_BUILT = {"tests", "examples", "benches"}
ASK_FOR_NO_NOTICE = {"CC0-1.0", "MIT-0"}
MIT = (ROOT / "LICENSE-MIT").read_text("utf-8")
APACHE = (ROOT / "LICENSE-APACHE").read_text("utf-8")


class Crate(TypedDict):
    name: str
    version: str
    source: str | None
    license: str | None
    repository: str | None
    authors: list[str]
    manifest_path: str


def cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked"]
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def crates(target: str) -> list[Crate]:
    """The metadata also has what only the tests use, so the tree chooses from it."""
    tree = cargo("tree", "--edges=normal", "--prefix=none", "--color=never", f"--target={target}")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    packages = json.loads(cargo("metadata", "--format-version=1", f"--filter-platform={target}"))["packages"]
    chosen = (crate for crate in packages if crate["source"] and (crate["name"], f"v{crate['version']}") in used)
    return sorted(chosen, key=lambda crate: (crate["name"], crate["version"]))


def mit(holder: str) -> str:
    return MIT.replace("The Hypertwist authors", holder)


def is_licence(path: Path) -> bool:
    return path.suffix != ".rs" and NOT_BUILT.isdisjoint(path.parts) and any(map(LICENCE_FILE.match, path.parts))


def licence_texts(crate: Crate) -> list[str]:
    folder = Path(crate["manifest_path"]).parent
    files = sorted(path for path in folder.rglob("*") if path.is_file() and is_licence(path.relative_to(folder)))
    texts = [path.read_text("utf-8", "replace") for path in files]
    # A link that was published as a file holds only a path.
    texts = [text for text in texts if len(text.split()) > 1]
    return texts or standard_texts(crate)


def standard_texts(crate: Crate) -> list[str]:
    """For a crate that names its licence and has no file of it."""
    choices = set(re.split(r" OR |/", crate["license"] or ""))
    if choices & ASK_FOR_NO_NOTICE:
        return []
    if "Apache-2.0" in choices:
        return [APACHE]
    if "MIT" in choices:
        authors = ", ".join(author.split(" <")[0] for author in crate["authors"])
        return [mit(authors or f"The {crate['name']} authors")]
    sys.exit(f"error: {crate['name']} has no licence file, and there is no text here for {crate['license']}")


def main() -> None:
    used = crates(sys.argv[1] if len(sys.argv) > 1 else "host-tuple")
    inter = (ROOT / "assets/fonts/LICENSE.txt").read_text("utf-8")
    covered = [("Inter", inter), ("Cantarell", inter), ("Phosphor", mit("2020-2021 Phosphor Icons"))]
    covered += [("Rust's standard library", APACHE)]
    covered += [(crate["name"], text) for crate in used for text in licence_texts(crate)]
    by_wording: dict[tuple[str, ...], tuple[str, dict[str, None]]] = {}
    for name, text in covered:
        by_wording.setdefault(tuple(text.split()), (text, {}))[1][name] = None

    print((ROOT / "packaging/credits.txt").read_text("utf-8"))
    print("Crates, each with its licence and where its source is")
    for crate in used:
        print(f"  {crate['name']} {crate['version']}: {crate['license']}. {crate['repository'] or ''}".rstrip())
    for text, names in by_wording.values():
        heading = textwrap.fill("For " + ", ".join(names), 100, break_on_hyphens=False)
        print("", "=" * 100, heading, "=" * 100, "", text.strip("\n"), sep="\n")


main()
