//! Tells the columns that are games from those that are not.

use super::table::Cell;

/// How far from a total its dice are looked for.
const NEAR: usize = 4;

#[derive(Default)]
pub(super) struct Column<'a> {
    pub header: Option<String>,
    pub cells: Vec<&'a Cell>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Game,
    Empty,
    Turns,
    DieOfTotal,
    LoneDie,
    Other,
}

impl Role {
    pub fn why_no_game(self) -> Option<&'static str> {
        match self {
            Self::Game => None,
            Self::Empty => Some("is empty"),
            Self::Turns => Some("numbers the turns"),
            Self::DieOfTotal => Some("is one of two dice beside their total"),
            Self::LoneDie => Some("looks like a single die, with no column of totals beside it"),
            Self::Other => Some("holds something other than rolls"),
        }
    }
}

impl Column<'_> {
    pub fn numbers(&self) -> Vec<u64> {
        self.cells.iter().filter_map(|cell| cell.number()).collect()
    }

    fn at(&self, line: usize) -> Option<u64> {
        let found = self.cells.binary_search_by_key(&line, |cell| cell.line);
        self.cells[found.ok()?].number()
    }

    /// Whether `test` holds for nine cells in ten, which leaves room for a slip.
    fn nearly_all(&self, test: impl Fn(&Cell) -> bool) -> bool {
        let mut slips = self.cells.iter().filter(|cell| !test(cell));
        !self.cells.is_empty() && slips.nth(self.cells.len() / 10).is_none()
    }

    fn fits_a_die(&self) -> bool {
        self.nearly_all(|cell| matches!(cell.number(), Some(1..=6)))
    }

    /// The first word of the header, in lower case.
    pub fn heading(&self) -> String {
        let header = self.header.as_deref().unwrap_or_default().to_lowercase();
        header.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default().to_owned()
    }

    fn role_alone(&self) -> Role {
        let numbers = self.numbers();
        let ones = numbers.iter().filter(|&&number| number == 1).count();
        let rolls = self.cells.iter().filter(|cell| cell.roll().is_some()).count();
        if self.cells.is_empty() {
            Role::Empty
        } else if numbers_turns(&numbers) && numbers.len() * 2 > self.cells.len() {
            Role::Turns
        } else if self.fits_a_die() && (ones > 1 || self.heading() == "die") {
            Role::LoneDie
        } else if rolls * 2 >= self.cells.len() {
            Role::Game
        } else {
            Role::Other
        }
    }
}

/// From 0 or 1, and nearly always the same or one up: rounds, a gap or a new start are allowed.
pub(super) fn numbers_turns(numbers: &[u64]) -> bool {
    let steady =
        numbers.windows(2).filter(|pair| matches!(pair[1].checked_sub(pair[0]), Some(0 | 1)));
    matches!(numbers.first(), Some(0 | 1)) && steady.count() * 3 >= (numbers.len() - 1) * 2
}

pub(super) fn roles(columns: &[Column]) -> Vec<Role> {
    let mut roles: Vec<Role> = columns.iter().map(Column::role_alone).collect();
    let fits_a_die: Vec<bool> = columns.iter().map(Column::fits_a_die).collect();
    let mut is_total = vec![false; columns.len()];
    for (place, total) in columns.iter().enumerate() {
        let near = place.saturating_sub(NEAR)..columns.len().min(place + NEAR + 1);
        let dice: Vec<usize> = near.filter(|&die| die != place && fits_a_die[die]).collect();
        let pairs =
            dice.iter().flat_map(|&a| dice.iter().map(move |&b| (a, b))).filter(|(a, b)| a < b);
        let adds_up = |&(a, b): &(usize, usize)| {
            let sum = |line| columns[a].at(line)?.checked_add(columns[b].at(line)?);
            total.nearly_all(|cell| cell.roll().is_some() && sum(cell.line) == cell.number())
        };
        for (a, b) in pairs.filter(adds_up) {
            (roles[a], roles[b], is_total[place]) = (Role::DieOfTotal, Role::DieOfTotal, true);
        }
    }
    // Two neighbours that stay within 1 to 6, and show a 1, are two dice.
    for left in 1..columns.len() {
        let pair = [left - 1, left];
        let is_die = |&at: &usize| {
            fits_a_die[at] && !is_total[at] && matches!(roles[at], Role::Game | Role::LoneDie)
        };
        if pair.iter().all(is_die) && pair.iter().any(|&at| columns[at].numbers().contains(&1)) {
            pair.into_iter().for_each(|at| roles[at] = Role::LoneDie);
        }
    }
    roles
}
