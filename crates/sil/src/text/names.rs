//! How the things in a module are spelled.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::keywords::scalar_named;

/// The name as a plain word if it is one, and otherwise in quotes.
pub(super) fn spell(name: &str) -> Cow<'_, str> {
    let is_word = name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let is_reserved = || scalar_named(name).is_some() || matches!(name, "let" | "borrowed");
    if is_word && !is_reserved() { name.into() } else { quote(name).into() }
}

pub(super) fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            _ if c.is_control() => quoted.extend(c.escape_unicode()),
            _ => quoted.push(c),
        }
    }
    quoted + "\""
}

/// Undoes [`quote`], given what is between the quotes.
pub(super) fn unquote(text: &str) -> Option<String> {
    let mut plain = String::new();
    let mut rest = text;
    while let Some((before, escape)) = rest.split_once('\\') {
        plain.push_str(before);
        if let Some((digits, after)) = escape.strip_prefix("u{").and_then(|code| code.split_once('}')) {
            plain.push(char::from_u32(u32::from_str_radix(digits, 16).ok()?)?);
            rest = after;
        } else {
            rest = escape.strip_prefix(['"', '\\'])?;
            plain.push_str(&escape[..1]);
        }
    }
    Some(plain + rest)
}

/// Spells the names of one namespace, numbering any that repeat.
pub(super) fn spell_apart<'a>(names: impl Iterator<Item = &'a String>) -> Vec<Cow<'a, str>> {
    let mut counts = FxHashMap::<&str, u32>::default();
    let spell_next = |name: &'a String| {
        let count = counts.entry(name).or_default();
        *count += 1;
        if *count == 1 { spell(name) } else { quote(&format!("{name} ({count})")).into() }
    };
    names.map(spell_next).collect()
}
