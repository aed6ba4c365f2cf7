"""A COPY source is not in the build context, or `.dockerignore` excludes it."""

from __future__ import annotations

import difflib
import posixpath
import re
from collections.abc import Iterator

from stacklens.checks.image_fixes import replacing
from stacklens.checks.rule import Example, Rule
from stacklens.checks.stage_sources import CODE, missing_in_stages
from stacklens.containers.build_context import BuildContext, normalised
from stacklens.containers.builds import Build
from stacklens.containers.contexts import literal_sources
from stacklens.containers.deployments import Deployment
from stacklens.containers.dockerignore import IgnoreRule, has_wildcard
from stacklens.containers.image import Stage
from stacklens.containers.stages import resolve
from stacklens.ecosystems import registry
from stacklens.ecosystems.discovery import owner, project_folders
from stacklens.facts import Edit, Finding, Fix, Related, Severity, Span, Word
from stacklens.workspace import Snapshot, derived, is_git_ignored, layout, paths

# What a build or the developer makes before `docker build`, and git rarely holds.
_OUTPUT_FOLDERS = frozenset({
    ".git", ".next", ".nuxt", ".output", ".venv", "_build", "_output", "_site", "artifacts", "bin",
    "build", "dist", "gen", "generated", "node_modules", "obj", "out", "output", "publish",
    "release", "target", "tmp", "vendor", "venv", "wheels",
})  # fmt: skip
_OUTPUT_SUFFIXES = (
    ".apk", ".bin", ".crt", ".deb", ".dll", ".ear", ".exe", ".gguf", ".gz", ".jar", ".key", ".onnx",
    ".pem", ".pt", ".pth", ".rpm", ".safetensors", ".so", ".tar", ".tgz", ".war", ".whl", ".xz",
    ".zip",
)  # fmt: skip
_COMPILED = ("cpp", "go", "rust")
_CODE_SUFFIXES = (".cs", ".ex", ".fs", ".go", ".java", ".kt", ".php", ".rb", ".rs", ".ts")
_EVERYDAY_ENDINGS = (
    ".conf", ".lock", ".nvmrc", ".proto", ".sh", ".sum", "-lock.json", "-lock.yaml", "-version",
)  # fmt: skip
_AUTOMATION = re.compile(
    r"(?i)(gnu)?makefile|justfile|taskfile\..*|jenkinsfile|tiltfile|magefile\.go"
    r"|build(\.bazel|\.gradle.*)?|.*\.(sh|bash|mk|ps1|bat)"
    r"|\.gitlab-ci\.yml|\.drone\.yml|cloudbuild.*|azure-pipelines.*"
)
# A comment, a message, or a test for whether the file is there.
_ONLY_SPEAKS = re.compile(r"\s*(#.*|@?echo [^>|&;`]*|if \[+ (! )?-[efs] \S+ \]+; then)\s*")
_WRITES = re.compile(
    r"(>|=|\s-[oO]|--?(out|dest|target|file)[\w-]*|(?<![\w-])(path|dest\w*|out\w*|into):?)"
    r"\s*(?!\S*(?i:read))\S*$"
    r"|\b(cp|curl|export|freeze|gen\w*|ln|mv|rsync|tar|tee|touch|unzip|wget|Copy-Item)\b"
)
_TELLS_TO_MAKE = re.compile(r"(?i)\b(clone|create|download|generate|place|put|rename|save)\b")
_AUTOMATION_FOLDERS = (".circleci", ".github/workflows", "ci", "hack", "script", "scripts")


def _check(snapshot: Snapshot, deployment: Deployment) -> tuple[Finding, ...]:
    return _findings(snapshot, deployment.build)


@derived
def _findings(snapshot: Snapshot, build: Build) -> tuple[Finding, ...]:
    image, context = resolve(snapshot, build), BuildContext.of(snapshot, build)
    if context is None or not image.complete or _is_filled_later(context, image.final):
        return ()
    copies = (copy for stage in image.built for copy in stage.copies + stage.mounts)
    words = dict.fromkeys(word for copy in copies if copy.from_context for word in copy.sources)
    found = tuple(each for word in words for each in _check_source(context, build, word))
    # What a stage lacks says little while some of what it copies is not at hand.
    is_at_hand = all(context.matching(normalised(word.text)) for word in words)
    return found or (tuple(missing_in_stages(snapshot, image)) if is_at_hand else ())


def _check_source(context: BuildContext, build: Build, word: Word) -> Iterator[Finding]:
    source = normalised(word.text)
    # A wildcard may match nothing.
    if not word.known or word.private or word.span is None or has_wildcard(source):
        return
    if context.locate(source).exists is not False:
        return
    if build.context_inferred and _may_be_built_elsewhere(context, source):
        return
    severity = Severity.WARNING if build.context_inferred else Severity.ERROR
    rule = context.excluding(source)
    if rule and (context.matching(source) or _is_output(source)):
        message = (
            f"`{word.text}` is kept out of the build context by `{rule.pattern}` "
            f"in {rule.span.path}."
        )
        related, fixes = (Related(rule.span, "excluded here"),), _readmit(context, rule, source)
        yield Finding(CODE, word.span, message, severity, related, fixes)
    elif posixpath.normpath(word.text).startswith(".."):
        message = f"`{word.text}` is outside the build context, {_named(context)}."
        yield Finding(CODE, word.span, message, severity)
    elif not _is_made_first(context, source):
        message = f"`{word.text}` is not in the build context, {_named(context)}."
        yield Finding(CODE, word.span, message, severity, fixes=_respell(context, word, source))


def _named(context: BuildContext) -> str:
    return "the workspace's root" if context.folder == paths.ROOT else f"`{context.folder}`"


def _is_filled_later(context: BuildContext, final: Stage) -> bool:
    """Whether the context is a bare folder that something fills with an application first."""
    snapshot, dockerfile = context.snapshot, context.dockerfile
    if final.base and final.base.server and not final.base.runtimes:
        return False
    if any(paths.contains(context.folder, each) for each in project_folders(snapshot)):
        return False
    listing = snapshot.listing(context.folder)
    if "src" in listing.folders or any(name.endswith(_CODE_SUFFIXES) for name in listing.files):
        return False
    above = [BuildContext(snapshot, dockerfile, each) for each in paths.upwards(context.folder)]
    named = set(literal_sources(snapshot, dockerfile)) - {paths.ROOT}
    return not any(each.matching(source) for each in above for source in named)


def _may_be_built_elsewhere(context: BuildContext, source: str) -> bool:
    """Whether a context that was only inferred is in doubt, given that it lacks this source."""
    snapshot, dockerfile = context.snapshot, context.dockerfile
    if layout.is_test(dockerfile) or "template" in dockerfile.lower():
        return True
    found = [each for each in literal_sources(snapshot, dockerfile) if context.matching(each)]
    if set(found) <= {paths.ROOT} and context.folder not in project_folders(snapshot):
        return True
    inside = (
        paths.child(context.folder, name) for name in snapshot.listing(context.folder).folders
    )
    folders = {*paths.upwards(paths.parent(dockerfile)), *project_folders(snapshot), *inside}
    others = (BuildContext(snapshot, dockerfile, each) for each in folders - {context.folder})
    return not context.matching(source) and any(
        all(other.matching(each) for each in (source, *found)) for other in others
    )


def _is_output(source: str) -> bool:
    return not _OUTPUT_FOLDERS.isdisjoint(source.split("/")) or source.endswith(_OUTPUT_SUFFIXES)


def _is_among_scripts(context: BuildContext, source: str) -> bool:
    """Whether a `bin` folder is one of hand-written scripts, in a project that compiles nothing."""
    snapshot, folder = context.snapshot, context.workspace_path(paths.parent(source))
    project = owner(snapshot, folder)
    if paths.name(folder) != "bin" or project is None or project.ecosystem in _COMPILED:
        return False
    files = (paths.child(folder, name) for name in snapshot.listing(folder).files)
    return any((snapshot.read(path) or b"").startswith(b"#!") for path in files)


def _is_made_first(context: BuildContext, source: str) -> bool:
    """Whether a step before `docker build` may create it: judged by its name, or by a script or
    workflow that speaks of it."""
    snapshot, name = context.snapshot, paths.name(source)
    if layout.is_private_env_file(name):
        return True
    if _is_output(name if _is_among_scripts(context, source) else source):
        return True
    if is_git_ignored(snapshot, context.workspace_path(source)) or _is_program(context, name):
        return True
    # Whatever makes it has to make the first part of its path that is not there.
    first = [each for each in paths.upwards(source) if not context.matching(each)][-1]
    mention = re.compile(rb"(?<![\w.-])%b(?![\w-])" % re.escape(paths.name(first).encode()))
    folders = (context.folder, paths.parent(context.dockerfile))
    scripts = dict.fromkeys(path for each in folders for path in _automation(snapshot, each))
    lines = (line for path in scripts for line in _lines_with(snapshot, path, mention))
    # Scripts speak of a project's everyday files all the time, and mostly to read them.
    if first == source and _is_everyday(name):
        return any(_may_write(line, name) for line in lines)
    return _is_fetched_by_hand(context, first) or not all(map(_ONLY_SPEAKS.fullmatch, lines))


def _is_fetched_by_hand(context: BuildContext, source: str) -> bool:
    """Whether the README tells its reader to put something there, such as a model's weights."""
    readme = context.snapshot.first_file(context.folder, "README.md")
    mention = re.compile(rb"(?i)(?<![\w.-])%b(?![\w-])" % re.escape(paths.name(source).encode()))
    lines = _lines_with(context.snapshot, readme, mention) if readme else []
    return any(map(_TELLS_TO_MAKE.search, lines))


def _lines_with(snapshot: Snapshot, path: str, mention: re.Pattern[bytes]) -> list[str]:
    content = (snapshot.read(path) or b"").replace(b"\\\n", b" ")
    lines = content.splitlines() if mention.search(content) else []
    return [line.decode(errors="replace") for line in lines if mention.search(line)]


def _is_everyday(name: str) -> bool:
    is_code = registry.by_manifest([name]) or registry.by_source([name])
    return bool(is_code) or name.endswith(_EVERYDAY_ENDINGS)


def _may_write(line: str, name: str) -> bool:
    """Whether a line of a script may create the file that it names, or keep its name for later."""
    before, _, after = line.rpartition(name)
    is_make_target = after.startswith(":") and not before[:1].isspace()
    return is_make_target or bool(_WRITES.search(before))


def _is_program(context: BuildContext, name: str) -> bool:
    """Whether a name may be that of a program that is compiled outside, as GoReleaser does."""
    snapshot = context.snapshot
    project = owner(snapshot, context.folder)
    if project is None or project.ecosystem not in _COMPILED or paths.suffix(name):
        return False
    compiles_itself = b"go build" in (snapshot.read(context.dockerfile) or b"")
    is_released = any("goreleaser" in each for each in snapshot.listing(project.path).files)
    names = (project.name, paths.name(project.package_name or ""))
    return name in names or (is_released and not compiles_itself)


def _automation(snapshot: Snapshot, start: str) -> list[str]:
    found = []
    for folder in paths.upwards(start):
        names = snapshot.listing(folder).files
        found += [paths.child(folder, name) for name in names if _AUTOMATION.fullmatch(name)]
        for each in (paths.child(folder, name) for name in _AUTOMATION_FOLDERS):
            found += [paths.child(each, name) for name in snapshot.listing(each).files]
    return found


def _readmit(context: BuildContext, rule: IgnoreRule, source: str) -> tuple[Fix, ...]:
    lines = context.snapshot.lines(rule.span.path)
    end, newline = len(lines.source), lines.newline
    text = f"{'' if lines.source.endswith(newline.encode()) else newline}!{source}{newline}"
    edit = Edit(Span(rule.span.path, end, end), text)
    return (Fix(f"Let {source} into the build context", (edit,)),)


def _respell(context: BuildContext, word: Word, source: str) -> tuple[Fix, ...]:
    folder, name = paths.parent(source), paths.name(source)
    listing = context.snapshot.listing(context.workspace_path(folder))
    names = {each.lower(): each for each in listing.files + listing.folders}
    close = difflib.get_close_matches(name.lower(), names, n=1, cutoff=0.8)
    if not close or context.excluding(paths.child(folder, names[close[0]])):
        return ()
    text = names[close[0]].join(word.text.rsplit(name, 1))
    return replacing(context.snapshot, word, text, f"Copy {text}")


RULE = Rule(
    CODE,
    "A COPY source is not in the build context, or `.dockerignore` excludes it.",
    """\
The build stops at a `COPY`, `ADD` or bind mount whose source is not in the context. The context is
the one that Compose names; for any other Dockerfile it is the folder, at or above the file, that
holds most of its sources, and the finding is then only a warning. A `--from` source is looked up in
its stage, where the steps of that stage show what they write.

The check is silent about wildcards, about files that git ignores, and about what a step before the
build may make: `dist/`, a `.jar`, or a name that a Makefile, script or workflow may write.

Correct the path, widen the context, or let the file back in with a `!` line in `.dockerignore`.""",
    Example(
        bad={
            "Dockerfile": "FROM nginx:1.27\nCOPY conf/site.conf /etc/nginx/conf.d/\n",
            "conf/site.conf": "server { listen 80; }\n",
            ".dockerignore": "conf\n",
        },
        good={".dockerignore": "conf\n!conf/site.conf\n"},
    ),
    check_deployment=_check,
)
