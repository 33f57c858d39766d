//! The Catan tracker.
