//! No answered entry is lost, however the tracker ends.

use std::io::{BufRead, BufReader, Write};

use catan_tracker::{Ledger, Tracker};

use crate::harness::Desk;

/// Entries, corrections and undos, each of which is answered in one line.
fn stream() -> Vec<String> {
    let mut lines = vec!["p Ann".to_owned(), "p Bo".to_owned()];
    for turn in 0..12 {
        let roll = 2 + turn * 5 % 11;
        let turn =
            format!("{roll}|a Ann 10 11|i 3 {roll}|m 10 Ann|e 3 12|r Ann Bo|u|d 3|u|k Bo 12");
        lines.extend(turn.split('|').map(str::to_owned));
    }
    lines
}

#[test]
fn a_kill_at_any_point_keeps_every_answered_entry() {
    let (lines, mut ledger) = (stream(), Ledger::new());
    let mut states = vec![ledger.clone()];
    for line in &lines {
        ledger.enter(line).unwrap();
        states.push(ledger.clone());
    }
    for heard in 0..lines.len() - 3 {
        let desk = Desk::new();
        let mut tracker = desk.command("catan track").spawn().unwrap();
        // Three more than are waited for, so that the kill finds the tracker at work.
        let mut input = tracker.stdin.take().unwrap();
        input.write_all((lines[..heard + 3].join("\n") + "\n").as_bytes()).unwrap();
        let mut output = BufReader::new(tracker.stdout.take().unwrap()).lines();
        let greeting_and_answers = output.by_ref().take(heard + 1).count();
        tracker.kill().unwrap();
        tracker.wait().unwrap();
        let answered = greeting_and_answers + output.count() - 1;

        // The kill may fall between an entry's sync and its answer.
        let saved = Tracker::open(desk.path("game")).unwrap();
        let is_saved = |state: &Ledger| {
            state.entries().eq(saved.ledger().entries())
                && state.last_step() == saved.ledger().last_step()
        };
        assert!(
            answered >= heard && states[answered..=answered + 1].iter().any(is_saved),
            "{heard}"
        );
        assert_eq!(saved.warnings(), []);
    }
}

/// A limit on the size of files stands in for a full disk: the write is really cut short.
#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_and_leaves_no_half_line() {
    let desk = Desk::new();
    let nearly_full = format!("p Ann\n{}\n", "#".repeat(1024 - 7 - 10));
    desk.write("game", &nearly_full).write("typed", "8\na Ann 10 11 12\n6\n");
    let output = std::process::Command::new("bash")
        .args(["-c", "ulimit -f 1; exec \"$0\" catan track < typed", env!("CARGO_BIN_EXE_dicelab")])
        .current_dir(desk.path(""))
        .env_remove("POSIXLY_CORRECT")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("line 2: not saved"));
    assert!(!String::from_utf8_lossy(&output.stdout).contains("builds"));
    assert_eq!(desk.read("game"), nearly_full + "8\n");
}
