//! The client for a language model, the only code that reaches the network.
