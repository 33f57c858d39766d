//! Clocks and gauges.

use std::time::Instant;

use anyhow::Result;

const ROUNDS: usize = 5;

/// The result of `work`, and the seconds that it took.
pub fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, f64)> {
    let started = Instant::now();
    Ok((work()?, started.elapsed().as_secs_f64()))
}

/// How many things a second `work` gets done on this many threads. It returns how many it did.
pub fn rate(threads: usize, work: impl FnOnce() -> Result<u64> + Send) -> Result<f64> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    let (done, seconds) = pool.install(|| timed(work))?;
    Ok(done as f64 / seconds)
}

/// The median of each figure over five rounds.
pub fn medians<const N: usize>(mut round: impl FnMut() -> Result<[f64; N]>) -> Result<[f64; N]> {
    let mut rounds = (0..ROUNDS).map(|_| round()).collect::<Result<Vec<_>>>()?;
    Ok(std::array::from_fn(|figure| {
        rounds.sort_by(|a, b| a[figure].total_cmp(&b[figure]));
        rounds[ROUNDS / 2][figure]
    }))
}

/// The most memory that this process has held, where the system tells.
pub fn peak_memory() -> String {
    peak_memory_of("self")
}

/// The same for the running process with this id.
pub fn peak_memory_of(process: &str) -> String {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kibibytes = line.and_then(|line| line.split_whitespace().next()?.parse::<f64>().ok());
    kibibytes.map_or("unknown".to_owned(), |kibibytes| format!("{:.0} MiB", kibibytes / 1024.0))
}

pub fn millions(rate: f64) -> String {
    format!("{:.1$} M/s", rate / 1e6, usize::from(rate < 1e8))
}

pub fn times(ratio: f64) -> String {
    format!("{ratio:.0$}×", if ratio < 10.0 { 2 } else { 0 })
}
