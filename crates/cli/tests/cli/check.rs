use crate::harness::Desk;

const MOVED: &str = r#"# Zoë's odds
[[check]]
name = "the box"   # as sold
run = "fish odds --tiles 5 --fish 3 --lengths"
within = 0.001
expect = { boat = 0.548, fish   =   0.9, lengths = { median = 1 } }  # boat holds

[[check]]
run = "dicelab race simulate run run --games 10 --seed 18446744073709551615"
[check.expect]
wins = [1, 2, 3]   # by seat
seed = 1
"#;

fn one_check(body: &str) -> String {
    let desk = Desk::new();
    desk.write("odds.toml", format!("[[check]]\nname = \"ours\"\n{body}\n"));
    format!("{body}\n{}", desk.transcript("check odds.toml", ""))
}

#[test]
fn a_failure_names_the_check_the_key_and_both_values_and_blessing_mends_it() {
    let desk = Desk::new();
    desk.write("odds.toml", MOVED);
    let failed = desk.transcript("check odds.toml", "");
    assert_eq!(desk.read("odds.toml"), MOVED);
    let blessed = desk.transcripts(&["check odds.toml --bless", "check odds.toml"]);
    insta::assert_snapshot!([failed, blessed, desk.read("odds.toml")].join("\n"));
}

#[test]
fn what_is_refused_and_what_fails() {
    let bodies = [
        "run = \"fish odds\"\nexpect = { baot = 0.5 }",
        "run = \"fish odds\"\nexpect = { boat = nan }",
        "run = \"fish odds\"\nexpect = {}",
        "run = \"fish odds --lengths\"\nexpect = { lengths = {} }",
        "run = \"fish odds\"\nwhithin = 0.1\nexpect = { boat = 0.5 }",
        "run = \"fish odds\"\nwithin = inf\nexpect = { boat = 0.5 }",
        "run = \"fish odds\nexpect = { boat = 0.5 }",
        "expect = { boat = 0.5 }",
        "run = \"fish odds --tiles 99\"\nexpect = { boat = 0.5 }",
        "run = \"fish odds --tiles 5\"\nexpect = { boat = 0.5 }",
        "run = \"check odds.toml\"\nexpect = { boat = 0.5 }",
        "run = \"catan track\"\nexpect = { boat = 0.5 }",
        "run = \"fish odds --help\"\nexpect = { boat = 0.5 }",
        "run = \"race odds second second second\"\nexpect = { mean_turns = \"null\", unfinished = 1 }",
    ];
    insta::assert_snapshot!(bodies.map(one_check).join("\n"));
}

#[test]
fn a_file_keeps_the_form_in_which_it_was_saved() {
    let forms: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into_owned(),
    ];
    let (clean, other) = (Desk::new(), Desk::new());
    let expected = clean.write("odds.toml", MOVED).transcript("check odds.toml --bless", "");
    for form in forms {
        assert_eq!(
            other.write("odds.toml", form(MOVED)).transcript("check odds.toml --bless", ""),
            expected
        );
        assert_eq!(std::fs::read(other.path("odds.toml")).unwrap(), form(&clean.read("odds.toml")));
    }
}

#[test]
fn paths_start_from_the_folder_of_the_file() {
    let desk = Desk::new();
    desk.write("ci/my scripts/run.rhai", "fn choose(me, roll, squares) { me }");
    let check = r#"check = [{ run = 'race odds "my scripts\run.rhai" run', expect.wins = [0.5976122947, 0.4023877053] }]"#;
    assert!(desk.write("ci/odds.toml", check).run("check ci/odds.toml", "").status.success());
}

#[test]
fn a_closed_pipe_does_not_hide_a_failure() {
    let desk = Desk::new();
    desk.write("odds.toml", MOVED);
    assert!(!desk.run_unread("check odds.toml").status.success());
}

#[test]
fn blessing_leaves_a_check_alone_that_it_cannot_mend() {
    let (desk, slip) =
        (Desk::new(), "[[check]]\nrun = 'fish odds'\nexpect = { boat = 0.1, baot = 1 }\n");
    assert!(!desk.write("odds.toml", slip).run("check odds.toml --bless", "").status.success());
    assert_eq!(desk.read("odds.toml"), slip);
}
