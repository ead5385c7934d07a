//! Tests of the public library, judged by rays.

mod corpus;
mod formats;
mod repairs;
mod rigs;
mod soups;
mod support;
mod verifier;
