//! Image tests, judged by rays. They fail where there is no adapter.

mod cameras;
mod command;
mod engines;
mod exact;
mod lighting;
mod support;
mod window;
