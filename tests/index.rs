//! `reckon index`.
