//! Removes control bytes and credentials from text that is shown.
