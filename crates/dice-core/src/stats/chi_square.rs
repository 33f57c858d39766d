use statrs::distribution::{ChiSquared, ContinuousCDF};

/// Pearson's test of counts against the chances that they should follow.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChiSquare {
    /// The sum of (count − expected)² / expected. Infinite if something impossible was counted.
    pub statistic: f64,
    /// The chance of a statistic at least this large.
    pub p_value: f64,
}

impl ChiSquare {
    /// Tests `counts` against `chances`, pair by pair. The p-value is the textbook approximation,
    /// which needs a large sample. `None` if nothing was counted.
    pub fn test(counts: &[u64], chances: &[f64]) -> Option<Self> {
        let total: f64 = counts.iter().map(|&count| count as f64).sum();
        if total == 0.0 {
            return None;
        }
        let statistic: f64 = (counts.iter().zip(chances))
            .filter(|&(&count, &chance)| count > 0 || chance > 0.0)
            .map(|(&count, chance)| (count as f64 - total * chance).powi(2) / (total * chance))
            .sum();
        let possible = chances.iter().filter(|&&chance| chance > 0.0).count();
        let p_value = match ChiSquared::new(possible as f64 - 1.0) {
            _ if !statistic.is_finite() => 0.0,
            Ok(distribution) => distribution.sf(statistic),
            Err(_) => 1.0,
        };
        Some(Self { statistic, p_value })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_degrees_of_freedom_have_a_closed_form() {
        let fit = ChiSquare::test(&[30, 50, 20], &[0.25, 0.5, 0.25]).unwrap();
        assert!((fit.statistic - 2.0).abs() < 1e-12);
        assert!((fit.p_value - (-1.0_f64).exp()).abs() < 1e-12);
    }

    #[test]
    fn an_impossible_outcome_counts_only_if_it_came() {
        let chances = [0.5, 0.5, 0.0];
        assert_eq!(ChiSquare::test(&[6, 4, 0], &chances), ChiSquare::test(&[6, 4], &[0.5, 0.5]));
        assert_eq!(ChiSquare::test(&[5, 5, 1], &chances).unwrap().p_value, 0.0);
        assert_eq!(ChiSquare::test(&[0, 0, 0], &chances), None);
    }
}
