//! Tests of the real binary, in scratch folders.

mod build;
mod support;
