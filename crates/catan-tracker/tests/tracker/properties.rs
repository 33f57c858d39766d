use catan_tracker::{Game, Import, Ledger, Outcome, Tracker};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::listed;

/// No name starts another, so that an entry means the same whoever else is playing.
fn name() -> impl Strategy<Value = &'static str> {
    select(&["Ann", "\"Bo Jo\"", "Zoë", "李", "#1", "\"\"Q\"", "u"][..])
}

/// Entries on few numbers, so that most robber moves and removals fit.
fn entry() -> impl Strategy<Value = String> {
    (0..12, name(), name(), 5..9_u8, 5..7).prop_map(|(kind, a, b, n, m)| match kind {
        0 => format!("p {a}"),
        1 | 2 => format!("a {a} {n} {m}"),
        3 => format!("x {a} {m}"),
        4 => format!("r {a} {m}"),
        5 => format!("r {a} {b}"),
        6 => format!("m {m} {a} {b}"),
        7 => format!("k {a} {n}"),
        8 => "r".to_owned(),
        _ => n.to_string(),
    })
}

fn line() -> impl Strategy<Value = String> {
    prop_oneof![
        8 => entry(),
        1 => Just("u".to_owned()),
        1 => (1..20).prop_map(|place| format!("d {place}")),
        2 => (select(&["e", "i"][..]), 1..20, entry()).prop_map(|(how, at, new)| format!("{how} {at} {new}")),
        1 => "[paxrmk] [\"“a-c5 \\PC]{0,6}",
    ]
}

fn game() -> impl Strategy<Value = Vec<String>> {
    let players = prop::collection::vec(name().prop_map(|name| format!("p {name}")), 0..12);
    (players, prop::collection::vec(line(), 0..50))
        .prop_map(|(players, rest)| [players, rest].concat())
}

fn play(lines: &[String]) -> Ledger {
    let mut ledger = Ledger::new();
    lines.iter().for_each(|line| drop(ledger.enter(line)));
    ledger
}

/// All that can be seen of a ledger: its list and figures now, and after each further undo.
fn traces(mut ledger: Ledger) -> Vec<(String, Game)> {
    let mut traces = vec![(listed(&ledger), ledger.game().clone())];
    while ledger.enter("u").is_ok() {
        traces.push((listed(&ledger), ledger.game().clone()));
    }
    traces
}

fn file_bytes() -> impl Strategy<Value = Vec<u8>> {
    const PIECES: &[&str] = &[
        "\n",
        "\n",
        "\n",
        "\r",
        " ",
        ",",
        ";",
        "\t",
        "\"",
        "\0",
        "é",
        "0",
        "1",
        "2",
        "6",
        "12",
        ".0",
        "18446744073709551615",
        "p A\n",
        "a A 6",
        "r A ",
        "e 1 ",
        "u",
        "# dicelab catan ",
        "Total",
        "catanlog v1\n",
        "name: A, color: red\n",
        "red rolls ",
        "red moves robber to ",
        "numbers: 5 6 2 3 3 4 4 5 6 8 9 9 8 10 10 11 11 12 None\n",
        ", steals from red",
        "red buys city, builds at (1 N)",
    ];
    let piece = prop_oneof![
        20 => select(PIECES).prop_map(|piece| piece.as_bytes().to_vec()),
        1 => prop::collection::vec(any::<u8>(), 1..4),
    ];
    prop::collection::vec(piece, 0..40).prop_map(|pieces| pieces.concat())
}

fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn any_entries_saved_and_read_back_give_the_same_game(lines in game()) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game");
        let mut tracker = Tracker::open(&path).unwrap();
        lines.iter().for_each(|line| drop(tracker.enter(line)));
        let revision = tracker.revision();
        drop(tracker);

        let reopened = Tracker::open(&path).unwrap();
        prop_assert_eq!((reopened.warnings(), reopened.revision()), (&[][..], revision));
        prop_assert_eq!(traces(reopened.ledger().clone()), traces(play(&lines)));
        prop_assert_eq!(Import::read(&path).unwrap().games, [play(&lines).game().clone()]);
    }
}

proptest! {
    #![proptest_config(cases(1_000))]

    #[test]
    fn a_corrected_game_equals_the_game_typed_right(
        lines in game(), how in 0..3, place: Index, new in entry(),
    ) {
        let mut ledger = play(&lines);
        let mut right: Vec<String> = ledger.entries().map(ToString::to_string).collect();
        prop_assume!(!right.is_empty());
        let at = place.index(right.len());
        let correction = match how {
            0 => { right[at] = new.clone(); format!("e {} {new}", at + 1) }
            1 => { right.insert(at, new.clone()); format!("i {} {new}", at + 1) }
            _ => { right.remove(at); format!("d {}", at + 1) }
        };
        let mut typed_right = Ledger::new();
        let can_be_typed = right.iter().all(|line| typed_right.enter(line).is_ok());
        prop_assert_eq!(ledger.enter(&correction).is_ok(), can_be_typed);
        if can_be_typed {
            prop_assert_eq!((listed(&ledger), ledger.game()), (listed(&typed_right), typed_right.game()));
        }
    }

    #[test]
    fn an_entry_and_an_undo_leave_no_trace_and_nor_does_a_refusal(lines in game(), next in line()) {
        let mut ledger = play(&lines);
        match ledger.enter(&next) {
            Ok(Outcome::Done(step)) => prop_assert_eq!(ledger.enter("u"), Ok(Outcome::Undone(step))),
            Ok(Outcome::Undone(_)) => return Ok(()),
            _ => {}
        }
        prop_assert_eq!(traces(ledger), traces(play(&lines)));
    }
}

proptest! {
    #![proptest_config(cases(10_000))]

    #[test]
    fn no_bytes_make_a_reader_panic(bytes in file_bytes()) {
        let _ = Ledger::new().enter(&String::from_utf8_lossy(&bytes));
        for game in Import::parse(&bytes).map(|import| import.games).unwrap_or_default() {
            for luck in game.luck().into_iter().flatten() {
                prop_assert!(luck.chance > 0.0 && luck.chance <= 1.0);
            }
        }
    }
}
