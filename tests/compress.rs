//! `reckon compress` and retained logs.
