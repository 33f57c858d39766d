//! Every check that needs only Rust.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::shell::{self, LIBRARIES, cargo};
use crate::{experiments, package, pictures};

/// What a library must not bring along: arguments, terminals, the web, and scripts unless asked.
const FOR_THE_BINARY_ONLY: [&str; 10] = [
    "clap",
    "comfy-table",
    "console",
    "crossterm",
    "indicatif",
    "ratatui",
    "axum",
    "hyper",
    "tokio",
    "rhai",
];

pub fn run() -> Result<()> {
    for step in [
        "fmt --all --check",
        "check --locked --workspace",
        "clippy --locked --workspace --all-targets --all-features -- --deny warnings",
        "test --locked --workspace",
    ] {
        shell::run(&mut cargo(step))?;
    }
    println!("\n$ cargo xtask experiments");
    experiments::run(&experiments::Args::default())?;
    println!("\n$ cargo xtask pictures --check");
    pictures::run(&pictures::Args { check: true })?;
    // The tests have built it. `cargo run` would build it again, with other features.
    let mut dicelab = Command::new(shell::target_dir().join("debug/dicelab"));
    shell::run(dicelab.args(["check", "docs/examples/odds.toml"]).current_dir(shell::root()))?;
    LIBRARIES.into_iter().try_for_each(stands_alone)?;
    package::run()
}

/// The workspace's tests have every feature on, so a crate alone is tested without them.
fn stands_alone(library: &str) -> Result<()> {
    let alone = |step: &str| cargo(&format!("{step} --locked --package {library}"));
    shell::run(&mut alone("test --quiet"))?;
    for features in ["", "--all-features"] {
        shell::run(
            alone(&format!("doc --no-deps {features}")).env("RUSTDOCFLAGS", "--deny warnings"),
        )?;
    }
    let tree = shell::output(&mut alone("tree --edges normal --prefix none"))?;
    let mut names = tree.lines().filter_map(|line| line.split(' ').next());
    let stray = names.find(|name| FOR_THE_BINARY_ONLY.contains(name));
    ensure!(stray.is_none(), "{library} pulls in {}", stray.unwrap_or_default());
    Ok(())
}
