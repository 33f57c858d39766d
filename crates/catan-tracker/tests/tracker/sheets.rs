use catan_tracker::Total;

use crate::{read, unreadable, utf16};

/// Each game's rolls, in rising order.
fn rolls(bytes: impl AsRef<[u8]>) -> Vec<Vec<u8>> {
    let of = |game: &catan_tracker::Game| {
        Total::ALL.map(|total| vec![total.get(); game.counts().count(total) as usize]).concat()
    };
    read(bytes).0.iter().map(of).collect()
}

fn check(text: &str, games: &[&[u8]], warned: &[&str]) {
    assert_eq!(rolls(text), games, "{text}");
    let warnings = read(text).1;
    assert_eq!(warnings.lines().count(), warned.len(), "{text}\n{warnings}");
    assert!(warned.iter().all(|word| warnings.contains(word)), "{text}\n{warnings}");
}

const TWO_GAMES: &[&[u8]] = &[&[4, 6, 11], &[8, 9]];

#[test]
fn every_spelling_of_a_sheet_reads_alike() {
    for text in [
        "6,8\n4,9\n11\n",
        "A,B\r\n6.0,8.0\r\n4.0,9.0\r\n11.0,NaN",
        "A;B\n6,0;8,0\n4,00;9\n11;\n",
        "A\tB\n6\t8\n4\t9\n11\t\n",
        "6\t8\n4\t9\n11\n",
        "6.000e+00,8.000e+00\n４．０,'9\n1.1E+01\n",
        "\"A\", \"B\",\n\"6\", \"8\",\n\n,,\n4, 9,\n１１,,\n",
        "sep=;\nA;B\n6;8\n4;9\n11;\n",
        "Catan, Fridays\nExported 2024-01-05\n\n\"Game\n1\",Game 2\n6,8\n4,9\n11,\n",
        ",,\n,A,,B\n,6,,8\n,4,,9\n,11,,\n",
    ] {
        check(text, TWO_GAMES, &[]);
        assert_eq!(rolls(utf16(&format!("\u{feff}{text}"), u16::to_le_bytes)), TWO_GAMES);
    }
    for text in ["6,0\n8,0\n", "Rolls\n6\n8\n", "6.0\n8.0\n", "points\n6\n8\n"] {
        check(text, &[&[6, 8]], &[]);
    }
}

#[test]
fn columns_that_are_no_games_are_named() {
    check("Turn,A,B\n1,6,8\n2,4,9\n3,11,\n", TWO_GAMES, &["`Turn` numbers the turns"]);
    check(",A,B\n0,6,8\n1,4,9\n2,11,\n", TWO_GAMES, &["column 1 numbers the turns"]);
    check("1,2,3\n2,4,9\n3,11,8\n", &[&[2, 4, 11], &[3, 8, 9]], &["column 1"]);
    check("Who,When,Roll\nAnn,5.1.2024,6\nBo,2024-01-05,4\n", &[&[4, 6]], &["`Who`", "`When`"]);
    check("Catan, at Ann's, Friday\nTurn,Roll\n1,6\n2,8\n", &[&[6, 8]], &["`Turn`"]);
    check("Turn,A,B,Sum\n1,6,1,7\n2,4,2,6\n", &[&[6, 7]], &["`Turn`", "`A`", "`B`"]);
    check("Round,Roll\n1,6\n1,5\n2,4\n2,4\n", &[&[4, 4, 5, 6]], &["`Round`"]);
    check("Sum,Red,Yellow\n6,2,4\n7,3,4\n12,6,6\n", &[&[6, 7, 12]], &["`Red`", "`Yellow`"]);
    check("1,2,3\n2,2,4\n3,5,8\n", &[&[3, 4, 8]], &["column 1", "column 2"]);
    check("2,3\n3,4\n4,6\n", &[&[2, 3, 4], &[3, 4, 6]], &[]);
}

#[test]
fn numbers_in_titles_headers_and_totals_are_no_rolls() {
    check("Players,4\nA,B\n6,8\n4,9\n11,\n", TWO_GAMES, &["line 1"]);
    check("2024\nTurn,A,B\n1,6,8\n2,4,9\n3,11,\n", TWO_GAMES, &["`Turn`"]);
    check("1,2\n6,8\n4,9\n11,\n", TWO_GAMES, &["line 1"]);
    check(
        "Players,4\nWho,Roll\nAnn,6\nBo,8\nAverage,7\n",
        &[&[6, 8]],
        &["line 1", "line 5", "`Who`"],
    );
}

#[test]
fn a_stray_cell_is_skipped_with_its_line() {
    let text = "A,B\n6,8\n\n\n4,13\n6.5,9\n11,\n";
    check(text, TWO_GAMES, &["line 5: skipped `13` in column `B`", "line 6: skipped `6.5`"]);
}

#[test]
fn a_sheet_without_rolls_says_why() {
    assert!(unreadable("a,b\n3,4\n1,6\n5,2\n").contains("single die"));
    assert!(unreadable("Price\n100\n250\n").contains("`Price` holds something other than rolls"));
    assert!(unreadable("Game 1,Game 2\n").contains("no save, roll sheet or catanlog"));
    assert!(unreadable(b"PK\x03\x04").contains("save the sheet as CSV"));
    let tally: String = (2..=12).map(|number| format!("{number},5\n")).collect();
    assert!(unreadable(format!("Number,Count\n{tally}")).contains("catan dice"));
}
