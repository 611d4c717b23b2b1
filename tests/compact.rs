//! `reckon compact` and `reckon retrieve`.
