//! JVM frames, which give a package and a file name but no folder.

use super::{Located, Locator};
use crate::path::{ReportedPath, before_suffix, file_name};
use crate::source::read_text;
use crate::{Match, Reason, Reference};

impl Locator<'_> {
    pub(super) fn jvm_frame(
        &self,
        reference: &Reference,
        path: &ReportedPath,
        package: &str,
    ) -> Located<'_> {
        let named = self.layout.files.named(&path.text).filter(|file| file_name(file) == path.text);
        let mut fitting: Vec<&str> =
            named.filter(|file| self.is_in_package(file, package)).collect();
        // Two modules can hold the same class; the one being built is the one that ran.
        if let (Some(scope), [_, _, ..]) = (reference.scope, &fitting[..]) {
            let folders = self.folders_of(scope);
            let in_scope = |file: &&str| folders.iter().any(|folder| file.starts_with(folder));
            if fitting.iter().any(in_scope) {
                fitting.retain(in_scope);
            }
        }
        self.choose(&fitting, reference.line, Match::JvmPackage)
            .unwrap_or_else(|| Err(Reason::External.into()))
    }

    /// Kotlin and Scala files need not lie in their package's folder, and a shaded copy of a
    /// library lies in a folder that merely ends like it. So the declaration decides, if there is one.
    fn is_in_package(&self, file: &str, package: &str) -> bool {
        let mut declared = self.jvm_packages.borrow_mut();
        let read =
            || declared_package(&read_text(self.layout.repo, self.layout.snapshot.get(file)?)?);
        match declared.entry(file.to_owned()).or_insert_with(read) {
            Some(declared) => declared == package,
            None if package.is_empty() => true,
            None => {
                before_suffix(file, &format!("{}/{}", package.replace('.', "/"), file_name(file)))
                    .is_some()
            }
        }
    }
}

/// Scala may spread the name over several clauses.
fn declared_package(source: &str) -> Option<String> {
    let mut in_comment = false;
    let code = source.lines().map(str::trim).filter_map(|line| {
        in_comment |= line.starts_with("/*");
        let code = if in_comment { line.split_once("*/")?.1.trim() } else { line };
        in_comment = false;
        Some(code)
            .filter(|code| !(code.is_empty() || code.starts_with("//") || code.starts_with('@')))
    });
    let clauses = code.take_while(|line| !line.starts_with("import ")).filter_map(|line| {
        let name =
            line.strip_prefix("package ")?.trim_start().split([';', ' ', '{', ':', '/']).next()?;
        (name != "object").then(|| name.replace('`', ""))
    });
    clauses.reduce(|outer, inner| format!("{outer}.{inner}"))
}
