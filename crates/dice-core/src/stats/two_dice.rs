use std::fmt;

use super::{ChiSquare, exact_fit};

/// The total of two dice, 2 to 12.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Total(u8);

impl Total {
    /// Every total, from 2 to 12.
    pub const ALL: [Self; 11] = {
        let mut all = [Self(2); 11];
        let mut index = 0;
        while index < all.len() {
            all[index] = Self(index as u8 + 2);
            index += 1;
        }
        all
    };

    /// The likeliest total.
    pub const SEVEN: Self = Self(7);

    /// `None` unless two dice can show `pips`.
    pub fn new(pips: u64) -> Option<Self> {
        (2..=12).contains(&pips).then_some(Self(pips as u8))
    }

    /// The total as a number.
    pub fn get(self) -> u8 {
        self.0
    }

    /// Its place in [`Total::ALL`].
    pub fn index(self) -> usize {
        usize::from(self.0 - 2)
    }

    /// How many of the 36 throws give it.
    pub fn ways(self) -> u8 {
        6 - self.0.abs_diff(7)
    }

    /// Its chance on fair dice.
    pub fn chance(self) -> f64 {
        f64::from(self.ways()) / 36.0
    }
}

impl fmt::Display for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How often each total of two dice came, from 2 to 12.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TotalCounts(pub [u64; 11]);

impl TotalCounts {
    /// From this many rolls on, [`fit`](Self::fit) uses the textbook approximation.
    pub const EXACT_BELOW: u64 = 250;

    /// How many rolls were counted.
    pub fn rolls(&self) -> u64 {
        self.0.iter().fold(0, |sum, &count| sum.saturating_add(count))
    }

    /// How often `total` came.
    pub fn count(&self, total: Total) -> u64 {
        self.0[total.index()]
    }

    /// How often fair dice would bring `total`, on average.
    pub fn expected(&self, total: Total) -> f64 {
        self.rolls() as f64 * f64::from(total.ways()) / 36.0
    }

    /// The count over its expectation. `None` with no rolls.
    pub fn ratio(&self, total: Total) -> Option<f64> {
        (self.rolls() > 0).then(|| self.count(total) as f64 / self.expected(total))
    }

    /// Tests the counts against fair dice. `None` with no rolls.
    ///
    /// The p-value includes ties. Below [`EXACT_BELOW`](Self::EXACT_BELOW) rolls it is counted
    /// exactly, except that one under a millionth may be only an upper bound. From there on it is
    /// within 0.003.
    pub fn fit(&self) -> Option<ChiSquare> {
        let mut fit = ChiSquare::test(&self.0, &Total::ALL.map(Total::chance))?;
        if self.rolls() < Self::EXACT_BELOW {
            fit.p_value = exact_fit::p_value(&self.0.map(|count| count as usize));
        }
        Some(fit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ways_are_those_of_two_dice() {
        for total in Total::ALL {
            let throws = (0..36).filter(|throw| throw / 6 + throw % 6 + 2 == total.get());
            assert_eq!(throws.count(), usize::from(total.ways()));
        }
        assert_eq!([1, 13, 258].map(Total::new), [None; 3]);
    }

    #[test]
    fn no_rolls_have_no_fit() {
        assert_eq!(TotalCounts::default().fit(), None);
        assert_eq!(TotalCounts::default().ratio(Total::SEVEN), None);
    }
}
