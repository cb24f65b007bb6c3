//! What to try after a syntax error. Recognises slips of spacing, and the habits of other languages.

use crate::token::{Cursor, Fixity, Kind};

/// For a failure at `at`, in the statement or member that begins at `start`.
pub fn hint(start: Cursor<'_>, at: Cursor<'_>, wanted: &str) -> Option<String> {
    let before = at.previous();
    let is_stray_prefix = at.kind == Kind::Operator(Fixity::Prefix) && !at.starts_line() && !before.is_operator();
    if let Some(hint) = foreign_word(start, at).or_else(|| in_declaration(start, at)).or_else(|| in_code(start, at)) {
        Some(hint.to_owned())
    } else if is_stray_prefix {
        Some(format!("to use '{}' between two values, put a space on both sides of it, or on neither", at.text))
    } else if before.kind == Kind::Operator(Fixity::Postfix) && !matches!(before.text, "?" | "!" | ">") {
        Some("an operator between two values needs a space on both sides, or on neither".to_owned())
    } else if wanted.contains("name") && could_be_a_name(at) {
        Some(format!("to use a keyword as a name, put it in backticks: `{}`", at.text))
    } else if wanted.starts_with("'{' to start the body") && !at.starts_line() {
        Some("a body goes in braces, even if it is one statement".to_owned())
    } else if wanted.starts_with("a declaration") && at.is_name() {
        missing_keyword(at).map(str::to_owned)
    } else {
        None
    }
}

fn could_be_a_name(at: Cursor<'_>) -> bool {
    at.kind == Kind::Keyword && !matches!(at.text, "_" | "let" | "var") && !at.starts_line()
}

fn foreign_word(start: Cursor<'_>, at: Cursor<'_>) -> Option<&'static str> {
    let before = at.previous();
    let follows_first_word = at.is_name() && before.index == start.index;
    Some(match (before.text, at.text) {
        ("function" | "fn" | "def" | "fun" | "void", _) if follows_first_word => "a function is declared with 'func'",
        ("const" | "val", _) if follows_first_word => "a constant is declared with 'let'",
        ("interface" | "trait", _) if follows_first_word => "a protocol is declared with 'protocol'",
        ("int" | "long" | "double" | "float" | "bool" | "char" | "string" | "String" | "Int", _)
            if follows_first_word =>
        {
            "the type goes after the name: 'var name: Type'"
        }
        ("foreach", _) if follows_first_word => LOOP,
        ("new", _) if at.is_name() => "an instance is made without 'new': 'Type()'",
        ("elif" | "elseif" | "elsif", _) | (_, "elif" | "elseif" | "elsif") => "write 'else if'",
        (_, "and") => "write '&&'",
        (_, "or") => "write '||'",
        (_, "mod") => "write '%'",
        ("not", _) => "write '!'",
        (_, "extends" | "implements") => "write ':' before a superclass or protocols",
        ("}", "finally") => "put what must always run in a 'defer' block, before the code that can fail",
        ("}", "catch") if start.text == "try" => "write 'do { ... } catch', with 'try' before each call that can throw",
        (_, "<<<<<<<" | "=======" | ">>>>>>>") => "this marks a merge conflict; keep one side, and delete the markers",
        _ => return None,
    })
}

const LOOP: &str = "a loop is written 'for name in sequence { ... }'";

fn in_declaration(start: Cursor<'_>, at: Cursor<'_>) -> Option<&'static str> {
    let before = at.previous();
    let is_variable = matches!(start.text, "let" | "var");
    Some(match (before.text, at.text) {
        (_, "throws" | "rethrows") => "'throws' goes after the parameters, before '->'",
        ("deinit", _) => "'deinit' is followed directly by its body",
        (")", text) if start.text == "func" && (text == ":" || at.is_name()) => "write '->' before the result type",
        (":", "=") if is_variable => "write '=' alone, or a type between ':' and '='",
        (_, "==") if is_variable => "write '=' to give a value",
        _ if is_variable && at.is_name() && before.index == start.index + 1 => "put ':' between the name and its type",
        (",", "let" | "var") if is_variable => "delete the comma, and put each declaration on its own line",
        (_, "[") if at.next().text == "]" => "an array type is written '[Element]'",
        (_, "?") if is_variable && !at.touches_previous() => "the '?' of an optional must touch its type",
        (_, "->") if is_variable && !at.touches_previous() => "the parameters of a function type go in parentheses",
        ("case", ".") => "a case is declared without a dot",
        (_, "(") if matches!(start.text, "class" | "struct") => {
            "a superclass or protocols follow ':', and properties go between the braces"
        }
        (_, "{") if start.next().text == "operator" => "an operator's precedence follows ':', as the name of a group",
        _ => return None,
    })
}

fn in_code(start: Cursor<'_>, at: Cursor<'_>) -> Option<&'static str> {
    let before = at.previous();
    let opens_braces = start.previous().text == "{" && !start.starts_line();
    let is_string = matches!(at.kind, Kind::String(_) | Kind::StringStart);
    Some(match (before.text, at.text) {
        ("?", _) if before.touches_previous() && !at.touches_previous() => {
            "the '?' of a conditional needs a space before it"
        }
        (",", ")") => "delete the last comma",
        (_, "else") if at.starts_line() || before.text == "}" => "'else' must follow the block of an 'if'",
        (_, "catch") => "'catch' must follow the block of a 'do'",
        (_, "where") if matches!(start.text, "if" | "guard" | "while") => "join conditions with ','",
        ("try", "return" | "throw" | "let" | "var") => "'try' goes before the value",
        (_, ",") if start.text == "for" => "put the names in parentheses: 'for (a, b) in pairs'",
        (_, "in" | "of") if start.text == "for" => LOOP,
        (_, "->") if at.touches_previous() => "a member is reached with '.'",
        (_, ":") if at.next().text == ":" => "a member is reached with '.'",
        (":", _) if opens_braces && at.index == start.index + 2 => {
            "a closure's parameters go in parentheses when they have types: '{ (name: Type) in ... }'"
        }
        (_, "," | ":") if opens_braces && at.index == start.index + 1 => {
            "braces make a closure; an array or a dictionary goes in square brackets"
        }
        ("f" | "$", _) if is_string && at.touches_previous() => "any string can hold values: \"total: \\(total)\"",
        _ if is_string && before.index == start.index && start.is_name() => "a call's arguments go in parentheses",
        _ => return None,
    })
}

/// For a name that stands where a member's declaration should.
fn missing_keyword(name: Cursor<'_>) -> Option<&'static str> {
    let next = name.next();
    match next.text {
        ":" | "=" => Some("a property is declared with 'var' or 'let'"),
        "(" if matches!(next.after_group().text, "{" | "->") => Some("a method is declared with 'func'"),
        "(" | "." => Some("statements go inside a method or an initializer"),
        "," | "}" => Some("the cases of an enum are declared with 'case'"),
        _ if next.is_name() && !next.starts_line() => Some("write 'var name: Type' or 'func name()'"),
        _ => None,
    }
}
