- id: services-packages-and-neither
  why: Docs, tools, samples and fixtures are not deployed; a worker is; a library is a package.
  files:
    package.json: '{"private": true, "workspaces": ["apps/*", "packages/*", "docs", "examples/*"]}'
    apps/api/package.json: '{"name": "api", "scripts": {"start": "node a.js"}, "dependencies": {"express": "5", "core": "*"}}'
    apps/mailer/package.json: '{"name": "mailer", "scripts": {"start": "node a.js"}, "dependencies": {"core": "*"}}'
    packages/core/package.json: '{"name": "core", "main": "index.js", "dependencies": {"types": "*"}}'
    packages/types/package.json: '{"name": "types", "main": "index.js"}'
    packages/cli/package.json: '{"name": "cli", "bin": "cli.js"}'
    docs/package.json: '{"name": "docs", "scripts": {"build": "vitepress build"}, "devDependencies": {"vitepress": "1"}}'
    examples/basic/package.json: &server '{"scripts": {"start": "node a.js"}, "dependencies": {"express": "5"}}'
    tests/fixtures/app/package.json: *server
  diagnostics: []
  not_services: [., docs, examples/basic, packages/cli, packages/core, tests/fixtures/app]
  repository:
    project_type: monorepo
    monorepo_tool: npm
    build_order: [packages/cli, packages/types, packages/core, apps/api, apps/mailer]
  services:
    apps/api: {internal_deps: [packages/core]}
    apps/mailer: {port: null}

- id: a-repository-of-samples
  why: Where there is nothing else, the samples are the services.
  files:
    examples/a/package.json: *server
    examples/b/package.json: *server
  diagnostics: []
  repository: {build_order: [examples/a, examples/b], monorepo_tool: null}

- id: a-name-links-only-within-a-workspace
  why: Outside a workspace, the dependency of that name comes from the registry.
  files:
    api/package.json: '{"name": "api", "scripts": {"start": "node a.js"}, "dependencies": {"express": "5", "redis": "5"}}'
    redis/package.json: '{"name": "redis", "main": "index.js", "dependencies": {"api": "1"}}'
  diagnostics: []
  services:
    api: {internal_deps: []}

- id: cycle-of-three
  why: The cycle is named once, and the build order still holds every member.
  files:
    package.json: '{"private": true, "workspaces": ["a", "b", "c"]}'
    a/package.json: '{"name": "a", "main": "i.js", "dependencies": {"b": "*"}}'
    b/package.json: '{"name": "b", "main": "i.js", "dependencies": {"c": "*"}}'
    c/package.json: '{"name": "c", "main": "i.js", "dependencies": {"a": "*"}}'
  diagnostics: [dependency-cycle]
  at: ["dependency-cycle a/package.json:1 b"]
  repository: {build_order: [a, c, b]}
  fixed:
    c/package.json: '{"name": "c", "main": "i.js", "devDependencies": {"a": "*"}}'

- id: cycle-cargo-path-dependencies
  why: Cargo rejects two crates that list each other, but allows it for development dependencies.
  files:
    Cargo.toml: "[workspace]\nmembers = [\"model\", \"store\"]\n"
    model/Cargo.toml: "[package]\nname = \"model\"\n\n[dependencies]\nstore = { path = \"../store\" }\n"
    model/src/lib.rs: ""
    store/Cargo.toml: "[package]\nname = \"store\"\n\n[dependencies]\nmodel = { path = \"../model\" }\n"
    store/src/lib.rs: ""
  diagnostics: [dependency-cycle]
  at: ["dependency-cycle model/Cargo.toml:5 store"]
  fixed:
    model/Cargo.toml: "[package]\nname = \"model\"\n\n[dev-dependencies]\nstore = { path = \"../store\" }\n"

- id: go-modules-may-require-each-other
  why: Go forbids cycles between packages, not between modules.
  files:
    go.work: "go 1.23\nuse (\n\t./a\n\t./b\n)\n"
    a/go.mod: "module example.com/a\ngo 1.23\nrequire example.com/b v0.0.0\n"
    a/a.go: "package a\n"
    b/go.mod: "module example.com/b\ngo 1.23\nrequire example.com/a v0.0.0\n"
    b/b.go: "package b\n"
  diagnostics: []

- id: liveness-and-readiness
  why: Each probe gets the route that is named for it.
  files:
    requirements.txt: "flask\n"
    app.py: |
      from flask import Flask

      app = Flask(__name__)

      @app.get("/health")
      @app.get("/health/live")
      @app.get("/health/ready")
      def health():
          return "ok"
  diagnostics: []
  services:
    .: {liveness: /health/live, readiness: /health/ready}

- id: members-under-two-brace-groups
  why: Every alternative of every group names members.
  files:
    package.json: '{"private": true, "workspaces": ["{apps,libs}/{a,b}"]}'
    apps/a/package.json: '{"name": "a", "scripts": {"start": "node a.js"}, "dependencies": {"express": "5", "b": "*"}}'
    libs/b/package.json: '{"name": "b", "main": "index.js"}'
  diagnostics: []
  services:
    apps/a: {internal_deps: [libs/b]}

- id: hidden-deployment-folder-holds-no-code
  why: It is read for its container files alone.
  diagnostics: []
  files:
    requirements.txt: "flask\n"
    app.py: "import flask\n\napp = flask.Flask(__name__)\n"
    .infra/package.json: '{"name": "stack", "main": "index.js"}'
    .ops/rotate.py: "import os\n\nos.environ[\"VAULT_ADDR\"]\n"
  repository: {packages: []}
  services:
    .: {env_absent: [VAULT_ADDR]}
