use crate::harness::Desk;

#[test]
fn completions_name_the_commands() {
    assert!(Desk::new().transcript("completions bash", "").contains("completions"));
}
