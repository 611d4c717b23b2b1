//! Settings from `reckon.toml`.
