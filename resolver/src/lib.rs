//! Turns a path and line from a log into a tracked file and its owner.
