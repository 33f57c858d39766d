//! Approximate solutions of one block's equations. Nothing here is trusted: callers check the
//! result in integers, and come back with what is left over.

use super::budget::Budget;
use crate::Error;
use crate::explore::Node;

/// Floats can't shrink a residual by much more in one go.
const SMALLEST_SHRINK: f64 = 1e-14;
const MAX_ITERATIONS: usize = 3_000;
/// A node costs a Krylov step about as much as this many edges do.
const WORK_PER_UNKNOWN: usize = 4;

/// How a residual is measured.
#[derive(Clone, Copy)]
pub(super) enum Norm {
    Sum,
    Largest,
}

impl Norm {
    fn of(self, values: &[f64]) -> f64 {
        match self {
            Self::Sum => sum_of_pairs(values, values, |x, _| x.abs()),
            // Unlike `f64::max`, comparing bits keeps a NaN.
            Self::Largest => {
                f64::from_bits(values.iter().map(|x| x.abs().to_bits()).max().unwrap_or(0))
            }
        }
    }
}

/// The place of each node in the block that is being solved.
pub(super) struct Places(Vec<u32>);

impl Places {
    pub fn new(nodes: usize) -> Self {
        Self(vec![u32::MAX; nodes])
    }

    pub fn enter(&mut self, block: &[Node]) {
        (0..).zip(block).for_each(|(place, &node)| self.0[node as usize] = place);
    }

    pub fn leave(&mut self, block: &[Node]) {
        block.iter().for_each(|&node| self.0[node as usize] = u32::MAX);
    }

    #[inline]
    pub fn of(&self, node: usize) -> Option<usize> {
        Some(self.0[node]).filter(|&place| place != u32::MAX).map(|place| place as usize)
    }
}

#[derive(Clone, Copy, Default)]
struct Term {
    unknown: u32,
    weight: u32,
}

/// The equations `diagonal[i] × x[i] − Σ weight × x[unknown] = right[i]`.
pub(super) struct System {
    rows: Vec<u32>,
    terms: Vec<Term>,
    inverse_diagonal: Vec<f64>,
}

impl System {
    /// `terms` gives each term's equation, unknown and weight, and is called twice. The solve is
    /// fastest when most unknowns come before the equations that use them.
    pub fn new<I: Iterator<Item = (usize, usize, u32)>>(
        diagonal: impl Iterator<Item = u32>,
        terms: impl Fn() -> I,
    ) -> Self {
        let inverse_diagonal: Vec<f64> = diagonal.map(|weight| 1.0 / f64::from(weight)).collect();
        let mut rows = vec![0_u32; inverse_diagonal.len() + 2];
        terms().for_each(|(equation, ..)| rows[equation + 2] += 1);
        (1..rows.len()).for_each(|row| rows[row] += rows[row - 1]);
        let mut placed = vec![Term::default(); rows[rows.len() - 1] as usize];
        terms().for_each(|(equation, unknown, weight)| {
            placed[rows[equation + 1] as usize] = Term { unknown: unknown as u32, weight };
            rows[equation + 1] += 1;
        });
        Self { rows, terms: placed, inverse_diagonal }
    }

    /// Seeks an `x` whose residual is `shrink` times that of zero.
    pub fn solve(
        &self,
        right: impl Fn(usize) -> f64,
        norm: Norm,
        shrink: f64,
        budget: &mut Budget,
    ) -> Result<Vec<f64>, Error> {
        let scaled =
            self.inverse_diagonal.iter().enumerate().map(|(i, inverse)| right(i) * inverse);
        let mut first: Vec<f64> = scaled.collect();
        let target = norm.of(&first) * shrink.max(SMALLEST_SHRINK);
        first.fill(0.0);
        self.sweep(&mut first, &right, budget)?;
        match self.bicgstab(first, norm, target, budget)? {
            Some(solution) => Ok(solution),
            None => self.sweep_until(&right, norm, target, budget),
        }
    }

    /// One Gauss–Seidel sweep, in place.
    fn sweep(
        &self,
        x: &mut [f64],
        right: impl Fn(usize) -> f64,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        for (i, (row, inverse)) in self.rows.windows(2).zip(&self.inverse_diagonal).enumerate() {
            let terms = self.terms[row[0] as usize..row[1] as usize].iter();
            let add = |sum, term: &Term| sum + f64::from(term.weight) * x[term.unknown as usize];
            x[i] = terms.fold(right(i), add) * inverse;
        }
        budget.spend(self.terms.len() + WORK_PER_UNKNOWN * x.len())
    }

    /// Plain sweeps: slow on a slow chain, but they never go astray.
    fn sweep_until(
        &self,
        right: impl Fn(usize) -> f64,
        norm: Norm,
        target: f64,
        budget: &mut Budget,
    ) -> Result<Vec<f64>, Error> {
        let mut x = vec![0.0; self.inverse_diagonal.len()];
        let mut before = x.clone();
        for _ in 0..MAX_ITERATIONS {
            self.sweep(&mut x, &right, budget)?;
            before.iter_mut().zip(&x).for_each(|(before, now)| *before -= now);
            if norm.of(&before) <= target {
                break;
            }
            before.copy_from_slice(&x);
        }
        Ok(x)
    }

    /// What a sweep with nothing on the right takes away from `x`.
    fn apply(&self, x: &[f64], out: &mut [f64], budget: &mut Budget) -> Result<(), Error> {
        out.copy_from_slice(x);
        self.sweep(out, |_| 0.0, budget)?;
        out.iter_mut().zip(x).for_each(|(out, x)| *out = x - *out);
        Ok(())
    }

    /// Van der Vorst's BiCGSTAB for the fixed point of a sweep, given the first sweep from zero.
    /// `None` if it broke down without getting anywhere.
    fn bicgstab(
        &self,
        mut r: Vec<f64>,
        norm: Norm,
        target: f64,
        budget: &mut Budget,
    ) -> Result<Option<Vec<f64>>, Error> {
        let at_first = norm.of(&r);
        let [mut x, mut p, mut v, mut t] = [(); 4].map(|()| vec![0.0; r.len()]);
        let (mut rho, mut alpha, mut omega, mut left) = (1.0, 1.0, 1.0, at_first);
        for _ in 0..MAX_ITERATIONS {
            if left <= target {
                return Ok(Some(x));
            }
            let last_rho = std::mem::replace(&mut rho, shadow(&r));
            let beta = rho / last_rho * alpha / omega;
            for ((p, r), v) in p.iter_mut().zip(&r).zip(&v) {
                *p = r + beta * (*p - omega * v);
            }
            self.apply(&p, &mut v, budget)?;
            alpha = rho / shadow(&v);
            if !alpha.is_finite() {
                break;
            }
            r.iter_mut().zip(&v).for_each(|(r, v)| *r -= alpha * v);
            self.apply(&r, &mut t, budget)?;
            let (along, length) = (dot(&t, &r), dot(&t, &t));
            omega = if length > 0.0 { along / length } else { 0.0 };
            for (((x, r), p), t) in x.iter_mut().zip(&mut r).zip(&p).zip(&t) {
                *x += alpha * p + omega * *r;
                *r -= omega * t;
            }
            left = norm.of(&r);
        }
        Ok((left < at_first / 2.0).then_some(x))
    }
}

/// The product with a fixed vector of scattered positive numbers. The usual choice, the first
/// residual, breaks down when that is a single start state.
fn shadow(vector: &[f64]) -> f64 {
    vector.chunks(SCATTERED.len()).map(|part| dot(part, &SCATTERED[..part.len()])).sum()
}

/// Its length is prime, so that it falls in step with no game's states.
static SCATTERED: [f64; 1021] = {
    let (mut numbers, mut place) = ([0.0; 1021], 0);
    while place < numbers.len() {
        numbers[place] = (((place as u32 + 1).pow(2).wrapping_mul(0x9e37_79b9)) >> 8) as f64;
        place += 1;
    }
    numbers
};

fn dot(a: &[f64], b: &[f64]) -> f64 {
    sum_of_pairs(a, b, |a, b| a * b)
}

/// Eight running sums, since in one each addition would wait for the last.
fn sum_of_pairs(a: &[f64], b: &[f64], term: impl Fn(f64, f64) -> f64) -> f64 {
    let ((a, a_rest), (b, b_rest), mut sums) = (a.as_chunks::<8>(), b.as_chunks::<8>(), [0.0; 8]);
    for (a, b) in a.iter().zip(b) {
        (0..8).for_each(|lane| sums[lane] += term(a[lane], b[lane]));
    }
    a_rest.iter().zip(b_rest).map(|(&a, &b)| term(a, b)).chain(sums).sum()
}
