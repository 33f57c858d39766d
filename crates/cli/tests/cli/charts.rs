use crate::harness::Desk;

const DICE: &str = "catan dice 0,4,3,9,12,10,10,13,5,5,2";

#[test]
fn the_ending_picks_the_format_and_the_report_is_unchanged() {
    let desk = Desk::new();
    let report = desk.run(DICE, "").stdout;
    for file in ["dice.svg", "dice.PNG"] {
        assert_eq!(desk.run(&format!("{DICE} --chart {file}"), "").stdout, report);
    }
    assert!(desk.read("dice.svg").contains("<title>There is no case against the dice</title>"));
    assert!(std::fs::read(desk.path("dice.PNG")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_bad_chart_file_is_refused_before_the_work() {
    let desk = Desk::new();
    desk.write("folder.svg/file", "");
    let refusal = |chart| desk.transcript(&format!("catan report missing --chart {chart}"), "");
    assert!(refusal("luck.jpg").contains("must end in .svg or .png"));
    assert!(refusal("nowhere/luck.svg").contains("can't write the chart to nowhere/luck.svg"));
    assert!(refusal("folder.svg").contains("can't write the chart to folder.svg"));
}

#[test]
fn a_failed_command_leaves_no_chart_and_spoils_none() {
    let desk = Desk::new();
    desk.write("old.svg", "kept");
    for chart in ["old.svg", "new.svg"] {
        assert!(!desk.run(&format!("catan report missing --chart {chart}"), "").status.success());
    }
    assert_eq!(desk.read("old.svg"), "kept");
    assert!(!desk.path("new.svg").exists());
}

#[test]
fn a_letter_that_no_font_has_is_warned_of() {
    let desk = Desk::new();
    // Unicode will never assign U+FDD0.
    desk.write("game", "p A\u{fdd0}\n6\n");
    let warnings = |chart| desk.run(&format!("catan report --chart {chart}"), "").stderr;
    assert!(
        String::from_utf8(warnings("luck.png")).unwrap().contains("found no font for \u{fdd0}")
    );
    assert_eq!(warnings("luck.svg"), b"");
}
