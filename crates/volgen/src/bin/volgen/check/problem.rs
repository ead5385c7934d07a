//! A reason to fail.

use serde::Serialize;

#[derive(Serialize)]
pub struct Problem {
    pub code: &'static str,
    pub message: String,
}
