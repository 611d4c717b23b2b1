//! The programs that run tests.

use super::Adapter;

/// The program that reported a test, and whose syntax a command to rerun it must have.
///
/// An [`Adapter`] is a family of formats, and may cover several of these.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Runner {
    Pytest,
    Unittest,
    Jest,
    Vitest,
    Mocha,
    NodeTest,
    Playwright,
    Bun,
    Deno,
    Ava,
    Go,
    Cargo,
    Nextest,
    Maven,
    Gradle,
    Dotnet,
    Ctest,
    Rspec,
    Phpunit,
    Exunit,
}

impl Runner {
    /// The runner of an adapter that reads only one. The other adapters say which they met.
    pub(super) fn of(adapter: Adapter) -> Option<Self> {
        Some(match adapter {
            Adapter::Bun => Self::Bun,
            Adapter::Deno => Self::Deno,
            Adapter::Ava => Self::Ava,
            Adapter::Ctest => Self::Ctest,
            Adapter::Rspec => Self::Rspec,
            Adapter::Exunit => Self::Exunit,
            _ => return None,
        })
    }
}
