//! Compacts an agent's conversation by a free-text directive.
