//! Content-addressed storage under `.reckon/`.
