# ./dev RECIPE installs what a recipe needs, and then runs it.

set positional-arguments

target := env_var_or_default("CARGO_TARGET_DIR", "target")
# The recipe that builds the binary for dist. ./dev picks "guided" where it can.
dist_build := env_var_or_default("DIST_BUILD", "release")
# Only the throwaway Postgres has a certificate that the tests know.
skip_tls := if env_var_or_default("POSTGRES_URL", "") == "" { "" } else { "--skip tls_checks_the_certificate" }

[private]
default:
    @just --list --unsorted

# Serve the example assistants, reloading on save
serve *flags:
    cargo run --locked -p yao-agent -- serve --dev "$@"

# Lint, then run every test, on SQLite and on a throwaway Postgres
test: lint
    cargo build --locked --workspace --all-targets
    scripts/with-postgres sh -c 'cargo test --locked --workspace -- --include-ignored {{ skip_tls }} && npx vitest run'

# Record every run of the black-box tests, and check that each replays with no difference
replay-suite *files:
    cargo build --locked --workspace --all-targets
    node scripts/replay-suite.mjs "$@"

# Check formatting, lints and types
lint:
    cargo fmt --all --check
    cargo clippy --locked --workspace --all-targets -- -D warnings
    npx biome check
    npm run --silent types

# Format Rust, TypeScript and JSON
format:
    cargo fmt --all
    npx biome check --write

# Write the TypeScript of host calls and tasks from their Rust types
generate:
    WRITE_GENERATED=1 cargo test --locked --workspace --lib the_generated_typescript_is_current

# Measure speed and memory beside four other servers; name rows to run only those
bench *rows: measured-binary
    node bench/run.js "$@"

# Send 200,000 requests, some faulty and some abandoned, and watch memory
soak *flags: measured-binary
    node bench/soak.js "$@"

# Kill the server 200 times under approvals and background runs, and check that nothing is lost or done twice
crash *flags: measured-binary
    node bench/crash.js "$@"

# Pack the binary and its manual into dist/
dist:
    #!/bin/sh
    set -eu
    "{{ just_executable() }}" "{{ dist_build }}"
    binary="{{ target }}/{{ dist_build }}/yao-agent"
    name="$("$binary" --version | tr ' ' -)-$(rustc --print host-tuple)"
    rm -rf "dist/$name"
    mkdir -p "dist/$name/completions"
    cp -R "$binary" README.md ARCHITECTURE.md LICENSE .env.example docs assistants agent connectors "dist/$name"
    for shell in bash zsh fish; do "$binary" completions $shell >"dist/$name/completions/yao-agent.$shell"; done
    # Without the variable, macOS adds a ._ file for each one that has attributes.
    COPYFILE_DISABLE=1 tar -C dist -czf "dist/$name.tar.gz" "$name"
    rm -r "dist/$name"
    echo "dist/$name.tar.gz"

# Build the optimised binary
release:
    cargo build --locked --release -p yao-agent

# Build it twice, the second time guided by a profile of the first at work
guided:
    scripts/build-guided

[private]
measured-binary:
    @[ -n "${YAO_AGENT:-}" ] || "{{ just_executable() }}" release
