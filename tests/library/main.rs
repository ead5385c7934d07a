//! Tests of the public library, judged by rays.

mod formats;
mod repairs;
mod rigs;
mod soups;
mod support;
mod verifier;
