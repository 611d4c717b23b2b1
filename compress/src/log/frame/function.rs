//! The function that a stack frame names.

use super::Frame;

/// Fills in the function, and a JVM frame's package, from the text around the path and position.
pub(super) fn describe(frame: &mut Frame, lead: &str, after: &str) {
    if let Some((package, method)) = jvm_method(&frame.path, lead) {
        frame.package = Some(package.to_owned());
        frame.function = Some(method.to_owned());
    } else {
        let name = trailing_name(after).or_else(|| leading_name(lead));
        frame.function = name.filter(|name| !name.is_empty()).map(str::to_owned);
    }
}

/// `at app//shop.Cart.total(Cart.java:1)` gives `shop` and `Cart.total`.
fn jvm_method<'a>(path: &str, lead: &'a str) -> Option<(&'a str, &'a str)> {
    let (_, extension) = path.rsplit_once('.')?;
    if !matches!(extension, "java" | "kt" | "kts" | "scala" | "groovy" | "clj")
        || path.contains(['/', '\\'])
    {
        return None;
    }
    let call = lead.strip_suffix('(')?.trim();
    // Kotlin's test names hold spaces, so the name runs from `at`. JUnit's console prints no `at`.
    let call = match call.strip_prefix("at ").or_else(|| Some(call.split_once(" at ")?.1)) {
        Some(call) => call,
        None => call.split_whitespace().next_back()?,
    };
    let first_word = call.split(' ').next()?;
    // The class loader and the module end in a slash.
    let call = &call[first_word.rfind('/').map_or(0, |slash| slash + 1)..];
    let (class, _) = call.rsplit_once('.')?;
    Some(match class.rfind('.') {
        Some(dot) => (&call[..dot], &call[dot + 1..]),
        None => ("", call),
    })
}

/// Python's `, in total`, pytest's `: in total` and Ruby's `:in 'total'`.
fn trailing_name(after: &str) -> Option<&str> {
    let name =
        [", in ", ": in ", ":in ", " in "].iter().find_map(|joint| after.strip_prefix(joint))?;
    let name = name.trim_end().trim_matches(['\'', '`']);
    (!name.contains(' ')).then_some(name)
}

/// Node's `at Cart.total (`, Vitest's `❯ Cart.total ` and .NET's `at Shop.Cart.Total(Int32 n) in `.
fn leading_name(lead: &str) -> Option<&str> {
    let (mark, rest) = lead.trim_start().split_once(' ')?;
    if let Some((method, _)) = rest.split_once('(').filter(|_| rest.contains(") ")) {
        return (!method.contains(' ') && method.contains('.')).then_some(method);
    }
    let name = match mark {
        "at" => rest.strip_suffix(" (").filter(|name| !name.contains('('))?,
        "❯" => rest.trim_end(),
        _ => return None,
    };
    let name = name.split(" [as ").next()?;
    Some(name.strip_prefix("async ").or(name.strip_prefix("new ")).unwrap_or(name))
}
