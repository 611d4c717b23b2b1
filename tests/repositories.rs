//! The shapes that git repositories come in.
