//! The symbol that holds a line, as results show it.

use reckon_indexer::{Symbol, SymbolId, SymbolKind};
use serde::Serialize;

/// The smallest named symbol around a line, or the file itself. Its text is not redacted.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Owner {
    /// The symbol in the index.
    #[serde(skip)]
    pub id: SymbolId,
    /// A name that survives edits that only move the symbol.
    pub identity: String,
    /// The bare name, or a test block's title.
    pub symbol: String,
    /// What it is.
    pub kind: SymbolKind,
    /// The first line.
    pub start_line: u32,
    /// The last line.
    pub end_line: u32,
    /// The declaration up to its body.
    pub signature: String,
}

impl From<&Symbol> for Owner {
    fn from(symbol: &Symbol) -> Self {
        Self {
            id: symbol.id,
            identity: symbol.identity.clone(),
            symbol: symbol.name.clone(),
            kind: symbol.kind,
            start_line: symbol.start_line,
            end_line: symbol.end_line,
            signature: symbol.signature.clone(),
        }
    }
}
