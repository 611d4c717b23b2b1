//! Cuts a log to a budget without losing the failure.

pub mod frame;
