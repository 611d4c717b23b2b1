//! Source locations as toolchains spell them.
