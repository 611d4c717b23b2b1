//! What reckon can do, one module an operation, each with a request and a result.
//!
//! The terminal, MCP and the hook turn their input into a request and word the result. Nothing
//! here prints, or knows which of them is asking.

pub(crate) mod affected;
pub(crate) mod baseline;
pub(crate) mod compact;
pub(crate) mod compress;
pub(crate) mod diagnose;
pub(crate) mod directive;
pub(crate) mod files;
pub(crate) mod index;
pub(crate) mod init;
pub(crate) mod input;
pub(crate) mod owner;
pub(crate) mod pipe;
pub(crate) mod retained;
