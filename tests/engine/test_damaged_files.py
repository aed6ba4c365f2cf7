"""Half-typed and damaged files: no crash, no range outside its file, no alarm elsewhere."""

import dataclasses
import random

import pytest

from stacklens.engine import Engine
from stacklens.facts import Span
from tests.support import alarms, all_cases, mutated, sampled_cases, temporary_project

MUTATIONS_PER_FILE = 2


def spans_in(value):
    if isinstance(value, Span):
        yield value
    elif dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            yield from spans_in(getattr(value, field.name))
    elif isinstance(value, tuple):
        for each in value:
            yield from spans_in(each)


@pytest.mark.parametrize("name", sampled_cases())
def test_every_reader_survives_mutated_files(name):
    files, dice = all_cases()[name]["files"], random.Random(name)
    engine = Engine(temporary_project(files))
    for path, text in files.items():
        for _ in range(MUTATIONS_PER_FILE):
            engine.workspace.set_buffer(path, mutated(dice, text))
            analysis = engine.analyze()
            for span in spans_in((analysis.repository, analysis.findings)):
                assert 0 <= span.start <= span.end <= len(engine.snapshot.read(span.path) or b""), (
                    span
                )
        engine.workspace.close_buffer(path)


PROJECT = {
    "pyproject.toml": (
        '[project]\nname = "api"\nrequires-python = ">=3.11"\n'
        'dependencies = ["fastapi", "uvicorn"]\n'
    ),
    "main.py": (
        "import os\n\nimport uvicorn\nfrom fastapi import FastAPI\n\napp = FastAPI()\n"
        'uvicorn.run(app, host="0.0.0.0", port=int(os.getenv("PORT", "9000")))\n'
    ),
    "build.yaml": 'requires_gpu: false\ncuda_version: "12.4"\n',
    "Dockerfile": (
        "FROM python:3.12\nWORKDIR /app\nCOPY . .\nRUN pip install .\nEXPOSE 9000\n"
        'CMD ["python", "main.py"]\n'
    ),
    "compose.yaml": (
        'services:\n  api:\n    build: {context: .}\n    ports: ["80:9000"]\n'
        '    environment: {PORT: "9000"}\n'
    ),
}
NODE_PROJECT = {
    "package.json": (
        '{"name": "web", "scripts": {"start": "node server.js"}, "dependencies": '
        '{"express": "^5"}}\n'
    ),
    "server.js": (
        'const app = require("express")();\n'
        'app.get("/healthz", (req, res) => res.end()).listen(process.env.PORT || 4000);\n'
    ),
    "Dockerfile": (
        "FROM node:22\nWORKDIR /app\nCOPY . .\nRUN npm install\nEXPOSE 4000\n"
        'HEALTHCHECK CMD curl -f localhost:4000/healthz\nCMD ["npm", "start"]\n'
    ),
}
# Here the checks go by what is written where, since the code is followed only in part.
PARTLY_READ_PROJECT = {
    "server.py": (
        "import uvicorn\nfrom settings import load\n\n"
        'uvicorn.run("api:app", host="0.0.0.0", port=load(public=8004, probes=9000).port)\n'
    ),
    "pyproject.toml": '[project]\nname = "tts"\ndependencies = ["fastapi", "uvicorn"]\n',
    "Dockerfile": (
        "FROM python:3.12\nWORKDIR /app\nCOPY . .\nRUN pip install .\nEXPOSE 8004\n"
        'HEALTHCHECK CMD curl -f localhost:9000\nCMD ["python", "server.py"]\n'
    ),
}


@pytest.mark.parametrize(
    ("files", "path"),
    [
        pytest.param(files, path, id=f"{next(iter(files))}-{path}")
        for files in (PROJECT, NODE_PROJECT, PARTLY_READ_PROJECT)
        for path in files
    ],
)
def test_typing_a_correct_file_raises_no_alarm_in_another(files, path):
    engine = Engine(temporary_project(files))
    assert not alarms(engine.analyze())
    for end in range(len(files[path])):
        engine.workspace.set_buffer(path, files[path][:end])
        elsewhere = [each.message for each in alarms(engine.analyze()) if each.span.path != path]
        assert not elsewhere, files[path][:end]
