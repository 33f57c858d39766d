//! Tests of the binary, as one program so that they are linked once.

mod general;
mod harness;
