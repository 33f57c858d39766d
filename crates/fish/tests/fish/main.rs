//! The fish game through its public interface.

mod known;
mod properties;
mod seeds;
