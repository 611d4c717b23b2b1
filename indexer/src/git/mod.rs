//! Tracked files, history and changes, read through gix without starting a process.
