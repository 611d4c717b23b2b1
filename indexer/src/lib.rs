//! Turns a git repository into facts: files, history, symbols, calls and tests.

pub mod git;
