//! The attributes and modifiers before a declaration.

use chumsky::prelude::*;
use tcc_diagnostics::Diagnostic;

use super::{attributes::attribute, combinators::*, errors};
use crate::{
    ast::{Access, Attribute, DeclPrefix, Modifiers, Ownership},
    token::Cursor,
};

enum Modifier {
    Attribute(Attribute),
    Flag(Modifiers),
    Access(Access),
    SetterAccess(Access),
    Ownership(Ownership),
}

/// The flag that a word sets; none for those that mean nothing here.
pub fn flag(word: &str) -> Option<Modifiers> {
    Some(match word {
        "static" => Modifiers::STATIC,
        "class" => Modifiers::CLASS,
        "final" => Modifiers::FINAL,
        "override" => Modifiers::OVERRIDE,
        "mutating" => Modifiers::MUTATING,
        "nonmutating" => Modifiers::NONMUTATING,
        "required" => Modifiers::REQUIRED,
        "convenience" => Modifiers::CONVENIENCE,
        "lazy" => Modifiers::LAZY,
        "indirect" => Modifiers::INDIRECT,
        "prefix" => Modifiers::PREFIX,
        "postfix" => Modifiers::POSTFIX,
        "infix" => Modifiers::INFIX,
        "dynamic" => Modifiers::DYNAMIC,
        "borrowing" | "consuming" | "__consuming" | "nonisolated" => Modifiers::empty(),
        _ => return None,
    })
}

/// The flags of which a declaration can have only one, among them this one.
fn rivals(flag: Modifiers) -> Modifiers {
    let families = [
        Modifiers::PREFIX | Modifiers::POSTFIX | Modifiers::INFIX,
        Modifiers::MUTATING | Modifiers::NONMUTATING,
        Modifiers::STATIC | Modifiers::CLASS,
        Modifiers::STATIC | Modifiers::FINAL,
    ];
    families.into_iter().filter(|family| family.intersects(flag)).fold(flag, Modifiers::union)
}

fn access(word: &str) -> Option<Access> {
    Some(match word {
        "private" => Access::Private,
        "fileprivate" => Access::FilePrivate,
        "internal" => Access::Internal,
        "public" | "open" | "package" => Access::Public,
        _ => return None,
    })
}

/// What follows the attribute or modifier that may start here.
pub fn after_modifier(at: Cursor<'_>) -> Option<Cursor<'_>> {
    let is_modifier = match at.text {
        "weak" | "unowned" | "async" | "optional" | "distributed" => true,
        // Not in `class Name`.
        "class" => {
            matches!(at.next().text, "func" | "var" | "let" | "subscript")
                || is_plain_modifier(at.next()) && at.next().next().is_word()
        }
        _ => is_plain_modifier(at),
    };
    let next = is_modifier.then(|| at.next())?;
    let has_detail = next.text == "(" && matches!(next.next().text, "set" | "safe" | "unsafe");
    Some(if has_detail { next.after_group() } else { next })
}

fn is_plain_modifier(at: Cursor<'_>) -> bool {
    flag(at.text).is_some() || access(at.text).is_some()
}

pub fn ownership<'a>() -> Rule<'a, Ownership> {
    rule!(choice((
        token("weak").to(Ownership::Weak),
        token("unowned").then(skipped_group().or_not()).to(Ownership::Unowned)
    )))
}

fn modifier<'a>() -> Rule<'a, Modifier> {
    rule!(dispatch(|next, _| Some(match next.text {
        "@" => rule!(attribute().map(Modifier::Attribute)),
        _ if after_modifier(next).is_none() => return None,
        "weak" | "unowned" => rule!(ownership().map(Modifier::Ownership)),
        "async" | "distributed" => rule!(reject(errors::concurrency)),
        "optional" => rule!(reject(|at| Diagnostic::unsupported(at.span, "Objective-C ('optional' requirements)"))),
        _ => rule!(token_if(|_| true).then(skipped_group().is_present()).map(|(word, has_detail)| {
            match access(word.text) {
                Some(access) if has_detail => Modifier::SetterAccess(access),
                Some(access) => Modifier::Access(access),
                None => Modifier::Flag(flag(word.text).unwrap_or_default()),
            }
        })),
    })))
}

pub fn decl_prefix<'a>() -> Rule<'a, DeclPrefix> {
    rule!(modifier().located(|modifier, span| (modifier, span)).repeated().collect::<Vec<_>>().checked(
        |modifiers, _, state| {
            let mut prefix = DeclPrefix::default();
            for (modifier, span) in modifiers {
                let is_repeated = match modifier {
                    Modifier::Attribute(attribute) => {
                        prefix.attributes.push(attribute);
                        false
                    }
                    Modifier::Flag(flag) => {
                        let is_repeated = prefix.modifiers.intersects(rivals(flag));
                        if !is_repeated {
                            prefix.modifiers |= flag;
                        }
                        is_repeated
                    }
                    Modifier::Access(access) => prefix.access.replace(access).is_some(),
                    Modifier::SetterAccess(access) => prefix.setter_access.replace(access).is_some(),
                    Modifier::Ownership(ownership) => {
                        std::mem::replace(&mut prefix.ownership, ownership) != Ownership::Strong
                    }
                };
                if is_repeated {
                    state.report(
                        Diagnostic::error(span, "this modifier repeats or contradicts an earlier one")
                            .with_help("delete one of them"),
                    );
                }
            }
            prefix
        }
    ))
}
