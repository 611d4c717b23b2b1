//! End-to-end tests of the `reckon` binary, one module a topic.
