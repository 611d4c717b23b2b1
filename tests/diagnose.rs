//! `reckon diagnose`.
