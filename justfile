# Every chore. `./bootstrap RECIPE` first installs what a recipe needs.

set positional-arguments

tcc := env("CARGO_TARGET_DIR", "target") / "release/tcc"

# List the recipes
default:
    @just --list --unsorted

# Build target/release/tcc
build:
    cargo build --locked --release -p tcc

# Put tcc in ~/.cargo/bin
install:
    cargo install --locked --path crates/tcc

# Build tcc, then build and run the sum example at both levels
demo: build
    {{ tcc }} run -Onone examples/sum.swift -- 1000000
    {{ tcc }} run -O examples/sum.swift -- 1000000
    {{ tcc }} measure examples/sum.swift -- 10000000 < /dev/null
    {{ tcc }} explain examples/sum.swift

# Run the tests, or those whose names contain FILTER
test *FILTER:
    cargo test --locked --profile checked --no-fail-fast -- "$@"

# Rewrite the snapshots, and the outputs shown in the README and docs/
update-snapshots *FILTER:
    UPDATE_SNAPSHOTS=1 just test "$@"

# Check formatting and lints
lint:
    cargo fmt --check
    rustfmt --check --edition 2024 fuzz/targets/*.rs
    cargo clippy --locked --all-targets -- -D warnings

# Check that no pass changes what this many generated programs do; against swiftc too, if it is installed
random-programs COUNT="10000":
    if command -v swiftc >/dev/null; then export RANDOM_PROGRAMS_PEER=swiftc; fi; \
        RANDOM_PROGRAMS={{ COUNT }} cargo test --locked --profile checked -p tcc --test random_programs -- --nocapture

# Check that this many damaged programs each compile or get an error
mutations COUNT="10000":
    MUTATIONS={{ COUNT }} cargo test --locked --profile checked -p tcc --test cli mutations

# Fuzz the lexer, the parser and the checker, or those named, for this many seconds each
fuzz SECONDS="1200" *TARGETS="lexer parser checker":
    command -v cargo-fuzz >/dev/null || cargo install --locked cargo-fuzz
    cp Cargo.lock fuzz/
    for target in {{ TARGETS }}; do \
        mkdir -p fuzz/corpus/$target && \
        cargo fuzz run --sanitizer none --features $target $target fuzz/corpus/$target testdata -- \
            -max_total_time={{ SECONDS }} -max_len=4096 -timeout=10 -rss_limit_mb=4096 || exit; \
    done

# Time small compiled functions with criterion, at -Onone, at -O, and at -O without tail calls
bench-kernels *FILTER:
    cargo bench --locked -p tcc-benches --bench kernels -- "$@"

# Time the compiler with criterion: `stages`, `scaling` or `check`
bench-compiler *FILTER:
    cargo bench --locked -p tcc-benches --bench compiler -- "$@"

# Compare deep recursion with swiftc, gcc, clang, OCaml and Racket
bench-peers: build
    cargo bench --locked -p tcc-benches --bench peers

# Compare run and build times with swiftc's, and draw docs/images/versus.svg
bench-versus: build
    cargo bench --locked -p tcc-benches --bench versus

# Make an archive whose tcc needs no LLVM, Rust or C compiler
dist: build
    #!/usr/bin/env bash
    set -euo pipefail
    name=tcc-$({{ tcc }} --version | cut -d' ' -f2)-x86_64-linux
    dist=$(dirname {{ tcc }})/../dist
    rm -rf "$dist/$name"
    mkdir -p "$dist/$name/bin"
    strip -o "$dist/$name/bin/tcc" {{ tcc }}
    cp -r README.md CHANGELOG.md LICENSE docs examples "$dist/$name"
    test "$(PATH= "$dist/$name/bin/tcc" run -O examples/sum.swift -- 100)" = 5050
    tar -C "$dist" --owner=0 --group=0 -czf "$dist/$name.tar.gz" "$name"
    realpath "$dist/$name.tar.gz"
