//! The fish game.
