//! Which attributes exist, where they may be put, and what they ask of a type.

use tcc_diagnostics::Diagnostic;
use tcc_syntax::ast;

use crate::{Attributes, Program, declare::*};

/// Attributes that mean something to tcc, or that it may ignore. Those that start with `_` pass too.
const FOR_TYPES: [&str; 6] =
    ["dynamicCallable", "dynamicMemberLookup", "frozen", "main", "propertyWrapper", "rethrows"];
const FOR_VALUES: [&str; 11] = [
    "autoclosure",
    "backDeployed",
    "discardableResult",
    "escaping",
    "exclusivity",
    "inlinable",
    "inline",
    "nonobjc",
    "Sendable",
    "tailrec",
    "warn_unqualified_access",
];
const FOR_BOTH: [&str; 4] = ["available", "MainActor", "preconcurrency", "usableFromInline"];

const UNSUPPORTED: [(&str, &str); 5] = [
    ("resultBuilder", "result builders"),
    ("_functionBuilder", "result builders"),
    ("globalActor", "global actors"),
    ("objc", "Objective-C"),
    ("_silgen_name", "'@_silgen_name'"),
];

/// The member that each attribute makes its type have.
const NEEDED_MEMBERS: [(&str, &str); 3] =
    [("propertyWrapper", "wrappedValue"), ("dynamicMemberLookup", "subscript"), ("dynamicCallable", "dynamicallyCall")];

impl Program {
    pub(super) fn validate_attributes(&mut self, attributes: &Attributes, is_on_type: bool) {
        let (fitting, other) =
            if is_on_type { (&FOR_TYPES[..], &FOR_VALUES[..]) } else { (&FOR_VALUES[..], &FOR_TYPES[..]) };
        let known = || fitting.iter().chain(&FOR_BOTH).copied();
        for &ast::Attribute { name: ast::Ident { name, span }, .. } in &attributes.0.attributes {
            if let Some((_, feature)) = UNSUPPORTED.iter().find(|entry| name == entry.0) {
                self.report(Diagnostic::unsupported(span, feature));
            } else if other.contains(&name.as_str()) {
                let rule = if is_on_type { "cannot" } else { "can only" };
                self.report(Diagnostic::error(span, format!("'@{name}' {rule} be put on a type")));
            } else if !name.starts_with('_') && known().all(|known| name != known) {
                let help = similar_name(&name, known()).map(|known| format!("did you mean '{known}'?"));
                self.report(Diagnostic { help, ..Diagnostic::error(span, format!("unknown attribute '{name}'")) });
            }
        }
    }

    pub(super) fn validate_type_attributes(&mut self, id: NominalId) {
        let nominal = self.nominal(id);
        self.validate_attributes(&nominal.attributes, true);
        for (attribute, member) in NEEDED_MEMBERS {
            if nominal.attributes.has(attribute)
                && !self.is_protocol(id)
                && self.nominal_members(id, member.into()).is_empty()
            {
                self.report(Diagnostic::error(nominal.span, format!("a '@{attribute}' type needs a '{member}'")));
            }
        }
    }
}
