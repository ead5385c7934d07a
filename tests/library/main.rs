//! Tests of the public library, judged by rays.

mod corpus;
mod cutouts;
mod formats;
mod proxies;
mod repairs;
mod rigs;
mod soups;
mod support;
mod verifier;
