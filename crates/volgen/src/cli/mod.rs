//! What the `volgen` and `volgen-view` commands share. It is no part of the library's API.

mod failure;
mod flags;
mod foreign;
mod leaks;
mod lenient;
pub mod output;
pub mod search;
mod stamp;
pub mod terminal;

pub use failure::{Failure, Kind};
pub use flags::{BudgetFlags, Reading, number};
pub use leaks::{MeshVerdict, Problem, read_shadow};
pub use lenient::bake_leniently;
pub use stamp::stamp;
