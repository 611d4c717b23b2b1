//! `reckon compact-directive` and `reckon trim-directive`.
