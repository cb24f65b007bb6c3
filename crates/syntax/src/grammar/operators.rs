//! Declarations of operators and precedence groups.

use std::rc::Rc;

use chumsky::prelude::*;
use tcc_diagnostics::Diagnostic;

use super::{combinators::*, form, types::name};
use crate::ast::{Associativity, DeclKind, Ident, PrecedenceGroup};

pub fn operator<'a>() -> Rule<'a, DeclKind> {
    rule!(
        token("operator")
            .ignore_then(token_if(|next| next.is_operator()).required("the operator to declare"))
            .then(token(":").ignore_then(group_name()).or_not())
            .map(|(name, group)| DeclKind::Operator { name: name.ident(), group })
    )
}

fn group_name<'a>() -> Rule<'a, Ident> {
    rule!(name().required("the name of a precedence group"))
}

enum GroupAttribute {
    Associativity(Associativity),
    Assignment(bool),
    HigherThan(Vec<Ident>),
    LowerThan(Vec<Ident>),
}

pub fn precedence_group<'a>() -> Rule<'a, DeclKind> {
    rule!(
        token("precedencegroup")
            .ignore_then(group_name())
            .then(enclosed("{", group_attributes(), "}").required("'{'"))
            .map(|(name, attributes)| {
                let mut group = PrecedenceGroup {
                    name,
                    associativity: Associativity::None,
                    is_assignment: false,
                    higher_than: Vec::new(),
                    lower_than: Vec::new(),
                };
                for attribute in attributes {
                    match attribute {
                        GroupAttribute::Associativity(associativity) => group.associativity = associativity,
                        GroupAttribute::Assignment(is_assignment) => group.is_assignment = is_assignment,
                        GroupAttribute::HigherThan(names) => group.higher_than = names,
                        GroupAttribute::LowerThan(names) => group.lower_than = names,
                    }
                }
                DeclKind::PrecedenceGroup(Rc::new(group))
            })
    )
}

fn group_attributes<'a>() -> Rule<'a, Vec<GroupAttribute>> {
    rule!(
        ahead(|next| next.text != "}")
            .then(group_attribute().required("'associativity', 'assignment', 'higherThan' or 'lowerThan'"))
            .repeated()
            .collect::<Vec<_>>()
            .checked(|attributes, _, state| {
                let repeated = form::first_repeated(attributes.iter().map(|(key, _)| key.ident()));
                state.report_all(repeated.map(|key| Diagnostic::error(key.span, format!("'{key}' is given twice"))));
                attributes.into_iter().map(|(_, attribute)| attribute).collect()
            })
    )
}

fn group_attribute<'a>() -> Rule<'a, GroupAttribute> {
    procedure(|input| {
        let key = |text| token(text).then(token(":").required("':'"));
        let groups = name().list("the name of a precedence group");
        let associativity = choice((
            token("left").to(Associativity::Left),
            token("right").to(Associativity::Right),
            token("none").to(Associativity::None),
        ));
        let truth = token("true").to(true).or(token("false").to(false));
        input.parse(choice((
            key("associativity")
                .ignore_then(associativity.required("'left', 'right' or 'none'"))
                .map(GroupAttribute::Associativity),
            key("assignment").ignore_then(truth.required("'true' or 'false'")).map(GroupAttribute::Assignment),
            key("higherThan").ignore_then(groups).map(GroupAttribute::HigherThan),
            key("lowerThan").ignore_then(groups).map(GroupAttribute::LowerThan),
        )))
    })
}
