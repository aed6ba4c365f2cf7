import pytest

from stacklens import extractors
from stacklens.facts import Environment, Method, Word
from tests.extractors.projects import Project, go

FLASK = "import os, sys\nfrom flask import Flask\napp = Flask(__name__)\n"
EXPRESS = 'const app = require("express")();\n'


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a.py": FLASK + "app.run()"}, ("127.0.0.1", 5000)),
        ({"a.py": FLASK + 'app.run("0.0.0.0", 80 + 1)'}, ("0.0.0.0", 81)),
        ({"a.py": FLASK + 'app.run(**{"host": "::", "port": 81})'}, ("::", 81)),
        (
            {"a.py": FLASK + "app.run(port=int(sys.argv[1]) if sys.argv[1:] else 81)"},
            ("127.0.0.1", 81),
        ),
        ({"a.py": 'from websockets.sync.server import serve\nserve(0, "::", 81)'}, ("::", 81)),
        ({"a.py": 'import grpc\ngrpc.server().add_insecure_port("[::]:%d" % 81)'}, ("::", 81)),
        (
            {"a.py": 'import waitress\nwaitress.serve(0, listen="{}:{p}".format("a", p=81))'},
            ("a", 81),
        ),
        ({"a.js": EXPRESS + "app.listen(81, () => {})"}, ("0.0.0.0", 81)),
        ({"a.js": EXPRESS + 'app.listen(81, "127.0.0.1")'}, ("127.0.0.1", 81)),
        ({"a.js": 'require("fastify")().listen({ port: 81 })'}, ("localhost", 81)),
        ({"a.js": EXPRESS + "app.listen([process.env.A, 81].find((x) => x))"}, ("0.0.0.0", 81)),
        (
            {"a.js": EXPRESS + 'app.listen(require("./c.json").port)', "c.json": '{"port": 81}'},
            ("0.0.0.0", 81),
        ),
        ({"a.js": 'new (require("socket.io").Server)(81)'}, ("0.0.0.0", 81)),
        ({"a.ts": "export default { port: 81, fetch: app.fetch }"}, ("0.0.0.0", 81)),
        (go('e := echo.New()\ne.Start(":81")', "github.com/labstack/echo/v4"), ("0.0.0.0", 81)),
        (go('http.ListenAndServe("localhost:81", nil)', "net/http"), ("localhost", 81)),
        (go('http.ListenAndServe(":http", nil)', "net/http"), ("0.0.0.0", 80)),
        (go("gin.Default().Run()", "github.com/gin-gonic/gin"), ("0.0.0.0", 8080)),
    ],
)
def test_address(files, expected):
    assert Project(files).addresses() == [expected]


def test_the_source_is_the_part_of_the_literal_to_change():
    project = Project(go("http.ListenAndServe(a, nil)", "net/http", 'const a = "127.0.0.1:81"'))
    (listener,) = project.listeners()

    assert project.text_at(listener.host.source) == "127.0.0.1"
    assert project.text_at(listener.port.source) == "81"
    assert project.text_at(listener.source) == "http.ListenAndServe(a, nil)"


def test_a_librarys_default_is_marked_as_one():
    (listener,) = Project({"a.py": FLASK + "app.run()"}).listeners()

    assert listener.port.method is listener.host.method is Method.DEFAULT


def test_a_flag_beats_a_variable_which_beats_the_default():
    project = Project({"a.py": FLASK + (
        "import argparse\n"
        "parser = argparse.ArgumentParser()\n"
        'parser.add_argument("-p", "--port", default=os.getenv("HTTP", 81))\n'
        'app.run(os.getenv("BIND", "::"), parser.parse_args().port)\n'
    )})  # fmt: skip

    assert project.addresses() == [("::", 81)]
    assert project.addresses(HTTP="82", BIND="0.0.0.0") == [("0.0.0.0", 82)]
    assert project.addresses(HTTP="82", arguments="-p 83") == [("::", 83)]
    assert project.addresses(arguments="--port=84") == [("::", 84)]
    (listener,) = project.listeners(HTTP="82")
    assert (listener.port_variable, listener.host_variable) == ("HTTP", "BIND")
    assert listener.port.source.path == "Dockerfile"


def test_a_branch_follows_the_environment():
    source = 'app.listen(81, process.env.NODE_ENV === "production" ? "0.0.0.0" : "localhost")'
    project = Project({"a.js": EXPRESS + source})

    assert project.addresses() == [("localhost", 81)]
    assert project.addresses(NODE_ENV="production") == [("0.0.0.0", 81)]


def test_the_main_block_does_not_run_on_import():
    project = Project({"a.py": FLASK + 'if __name__ == "__main__":\n    app.run()'})

    assert project.listeners(imported=True).complete
    assert project.addresses(imported=True) == []
    assert project.addresses() == [("127.0.0.1", 5000)]


def test_a_worker_does_not_open_the_servers_port():
    project = Project(
        {"worker.js": "setInterval(() => {}, 1)", "web.js": EXPRESS + "app.listen(81)"}
    )

    assert project.listeners().complete
    assert project.addresses() == []


def test_the_main_port_comes_before_a_guess_and_an_auxiliary_one():
    source = (
        "app.listen(process.env.METRICS_PORT || 83);\n"
        'app.listen(require("library").port || 82);\n'
        "app.listen(81);"
    )

    assert [port for _, port in Project({"a.js": EXPRESS + source}).addresses()] == [81, 82, 83]


def test_a_datagram_socket_is_no_listener():
    source = 'import socket\nsocket.socket(0, socket.SOCK_DGRAM).bind(("", 53))'

    assert Project({"a.py": source}).addresses() == []


def test_a_config_file_settles_the_port_but_not_the_host():
    source = (
        "import configparser\n"
        "c = configparser.ConfigParser()\n"
        'c.read("c.ini")\n'
        'app.run(c["s"]["host"], c.getint("s", "port"))'
    )
    project = Project({"a.py": FLASK + source, "c.ini": "[s]\nport = 81\nhost = localhost"})

    assert project.addresses() == [(None, 81)]
    assert project.listeners().complete


def test_only_nests_fastify_adapter_binds_localhost():
    project = Project({"a.ts": (
        'import { NestFactory } from "@nestjs/core";\n'
        'import { FastifyAdapter } from "@nestjs/platform-fastify";\n'
        "(await NestFactory.create(A)).listen(81);\n"
        "(await NestFactory.create(A, new FastifyAdapter())).listen(82);\n"
    )})  # fmt: skip

    assert project.addresses() == [("0.0.0.0", 81), ("localhost", 82)]


def test_a_folder_beside_the_project_does_not_hide_a_library():
    project = Project({"web/a.py": FLASK + "app.run()", "flask/app.py": ""})
    project.scope = extractors.Scope("web", "python", dependencies=frozenset({"flask"}))

    assert project.addresses() == [("127.0.0.1", 5000)]


@pytest.mark.parametrize(
    "files",
    [
        {"a.js": EXPRESS + 'app.listen(require("library").port)'},
        {"a.js": EXPRESS + 'app.listen(require("library").port || 81)'},
        {"a.js": EXPRESS + "app.listen(81);\nconst broken = {{"},
        {"a.js": 'setTimeout(() => require("./b"))', "b.js": EXPRESS + "app.listen(81)"},
        {"a.js": EXPRESS + 'app.listen({ port: 81, ...require("library").options })'},
        {"a.js": EXPRESS + 'const c = { p: 81 }; require("library").merge(c); app.listen(c.p)'},
        {"a.py": FLASK + "import library\napp.run(**library.options)"},
        {"a.py": FLASK + "class C: p = 81\nc = C()\nsetattr(c, k, v)\napp.run(port=c.p)"},
        {"a.py": FLASK + "def develop():\n    app.run()"},
        {"a.py": FLASK + "c = {'P': 81}\nfor k in os.environ:\n    c[k] = 1\napp.run(port=c['P'])"},
        go(
            'c := C{A: ":81"}\nkoanf.New().Unmarshal("", &c)\nhttp.ListenAndServe(c.A, nil)',
            "net/http github.com/knadh/koanf",
            "type C struct { A string }",
        ),
    ],
)
def test_what_cannot_be_seen_leaves_the_set_incomplete(files):
    assert not Project(files).listeners().complete


def test_a_variable_that_may_be_set_elsewhere_makes_the_default_a_guess():
    project = Project({"a.js": EXPRESS + "app.listen(process.env.PORT || 81)"})

    assert project.listeners().complete
    assert not project.listeners(complete=False).complete


def test_an_address_that_cannot_be_followed_is_guessed_from_the_port_variable():
    source = "const c = require('library')(() => ({ p: process.env.PORT ?? 81 }));\napp.listen(c.p)"
    project = Project({"a.js": EXPRESS + source})

    assert [port for _, port in project.addresses()] == [81]
    assert not project.listeners().complete


@pytest.mark.parametrize(
    ("files", "keys", "expected"),
    [
        (
            {"c.py": "import os\nbind = [f\"0.0.0.0:{os.getenv('PORT')}\", 'a:1']"},
            "bind",
            ["0.0.0.0:82", "a:1"],
        ),
        ({"c.py": "workers = 2"}, "bind", []),
        ({"c.py": "import library\nbind = library.bind"}, "bind", [None]),
        (
            {"c.ts": "export default vite.defineConfig(() => ({ server: { port: 81 } }))"},
            "server port",
            ["81"],
        ),
        ({"c.js": "module.exports = { server: {} }"}, "server port", []),
    ],
)
def test_value_in_a_servers_config_file(files, keys, expected):
    project, environment = Project(files), Environment((("PORT", Word("82")),))
    words = extractors.config_value(
        project.snapshot, project.scope, project.entry, tuple(keys.split()), environment
    )

    assert [word.text if word.known else None for word in words] == expected
