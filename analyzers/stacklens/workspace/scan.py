"""The files worth analysing: not ignored by git, excluded by the user, vendored or built."""

from __future__ import annotations

import tomllib
from collections.abc import Iterable

from stacklens.workspace import limits, paths
from stacklens.workspace.disk import Listing
from stacklens.workspace.ignore import IgnorePatterns
from stacklens.workspace.layout import HIDDEN_DEPLOYMENTS
from stacklens.workspace.snapshot import Snapshot, derived

SETTINGS_FILE = "stacklens.toml"

_NEVER_SOURCE = frozenset({
    "__pycache__", "__pypackages__", "_build", "bower_components", "dist-newstyle", "jspm_packages",
    "node_modules", "site-packages", "third_party", "third-party", "vendor", "zig-cache", "zig-out",
})  # fmt: skip
_HIDDEN_BUT_WANTED = {".deploy", ".docker", ".k8s", ".kubernetes", ".server", *HIDDEN_DEPLOYMENTS}
# These are ordinary names too, so they count as output only beside the manifest that builds them.
_OUTPUT_BESIDE = {
    "bin": (".csproj", ".fsproj"),
    "build": ("build.gradle", "build.gradle.kts", "CMakeLists.txt", "meson.build", "setup.py"),
    "deps": ("mix.exs",),
    "dist": ("package.json", "pyproject.toml", "setup.py"),
    "obj": (".csproj", ".fsproj"),
    "target": ("Cargo.toml", "pom.xml", "build.sbt", "project.clj", "deps.edn"),
}
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "CACHEDIR.TAG", "CMakeCache.txt")

_Rules = tuple[tuple[str, IgnorePatterns], ...]


@derived
def visible(snapshot: Snapshot, folder: str) -> Listing:
    """The names in a folder that are worth analysing."""
    listing = snapshot.listing(folder)
    if folder != paths.ROOT and any(mark in listing.files for mark in _ENVIRONMENT_MARKS):
        return Listing()
    rules = _ignore_rules(snapshot, folder)
    folders = (name for name in listing.folders if not _is_generated(name, listing.files))
    return Listing(_kept(rules, folder, listing.files, ""), _kept(rules, folder, folders, "/"))


@derived
def files_under(snapshot: Snapshot, folder: str) -> tuple[str, ...]:
    """Every visible file below a folder, each folder's own files before its subfolders'."""
    found: list[str] = []
    for each in folders_under(snapshot, folder):
        found.extend(paths.child(each, name) for name in visible(snapshot, each).files)
    return tuple(found)


@derived
def folders_under(snapshot: Snapshot, folder: str) -> tuple[str, ...]:
    """A folder and every visible folder below it, parents first."""
    found, pending, file_count = [], [folder], 0
    while pending:
        current = pending.pop()
        if current.count("/") >= limits.FOLDER_DEPTH:
            snapshot.report_skipped(current, f"it is over {limits.FOLDER_DEPTH} folders deep")
            continue
        listing = visible(snapshot, current)
        file_count += len(listing.files)
        if file_count > limits.FILE_COUNT:
            reason = f"the scan stops after {limits.FILE_COUNT:,} files; `exclude` some"
            snapshot.report_skipped(current, reason)
            break
        found.append(current)
        pending.extend(paths.child(current, name) for name in reversed(listing.folders))
    return tuple(found)


def is_git_ignored(snapshot: Snapshot, path: str) -> bool:
    """Whether git ignores a path, which need not exist. Such a path may be made by a build."""
    for each in paths.upwards(path):
        rules = _git_rules(snapshot, paths.parent(each))
        if each != paths.ROOT and (_ignored(rules, each) or _ignored(rules, f"{each}/")):
            return True
    return False


def _is_generated(name: str, siblings: tuple[str, ...]) -> bool:
    if name.startswith("."):
        return name not in _HIDDEN_BUT_WANTED
    if manifests := _OUTPUT_BESIDE.get(name):
        return any(sibling.endswith(manifests) for sibling in siblings)
    return name in _NEVER_SOURCE or name.endswith(".egg-info")


def _kept(rules: _Rules, folder: str, names: Iterable[str], ending: str) -> tuple[str, ...]:
    return tuple(name for name in names if not _ignored(rules, paths.child(folder, name) + ending))


def _ignored(rules: _Rules, path: str) -> bool:
    for folder, patterns in rules:
        verdict = patterns.verdict(paths.relative(path, folder))
        if verdict is not None:
            return verdict
    return False


def _ignore_rules(snapshot: Snapshot, folder: str) -> _Rules:
    excluded = _excluded(snapshot)
    own: _Rules = ((paths.ROOT, IgnorePatterns(excluded)),) if excluded else ()
    # Go projects ignore their program by its bare name, which also matches the tracked cmd/NAME.
    if "cmd" in folder.split("/")[-2:] and snapshot.nearest_file(folder, "go.mod"):
        return own
    return own + _git_rules(snapshot, folder)


@derived
def _git_rules(snapshot: Snapshot, folder: str) -> _Rules:
    """The patterns that apply in a folder, the nearest file's first."""
    inherited = () if folder == paths.ROOT else _git_rules(snapshot, paths.parent(folder))
    path = snapshot.first_file(folder, ".gitignore")
    lines = (snapshot.text(path) or "").splitlines() if path else []
    patterns = tuple(line for line in lines if line.strip() and not line.startswith("#"))
    return ((folder, IgnorePatterns(patterns)), *inherited) if patterns else inherited


@derived
def _excluded(snapshot: Snapshot) -> tuple[str, ...]:
    # A malformed file is reported by `settings`, which reads the rest of it.
    try:
        patterns = tomllib.loads(snapshot.text(SETTINGS_FILE) or "").get("exclude")
    except (tomllib.TOMLDecodeError, RecursionError):
        return ()
    return tuple(map(str, patterns)) if isinstance(patterns, list) else ()
