//! Why no declaration fits a call.

use super::{CHOICES, UNWRAP};
use crate::{
    DeclId, DeclKind,
    declare::similar_name,
    infer::{arguments::Mismatch, *},
};

impl Solver<'_> {
    pub(super) fn explain_call(&mut self, usage: &Use, decls: &[DeclId]) -> Diagnostic {
        let span = usage.name.span;
        let is_visible =
            |this: &Self, decl: DeclId| this.p.is_accessible(decl, this.p.decls[decl].access, &usage.scope, span.file);
        let visible: Vec<_> = decls.iter().copied().filter(|&decl| is_visible(self, decl)).collect();
        let candidates = self.candidates(usage);
        let mut hidden = decls.iter().copied().filter(|decl| !visible.contains(decl) && candidates.is_empty());
        let fitting = hidden.find(|&decl| {
            visible.is_empty() || match_arguments(&self.p.shapes(decl), usage.arguments(), |_| true).is_ok()
        });
        if let Some(decl) = fitting {
            return self.explain_access(decl, span);
        }
        let first = visible[0];
        if visible.iter().all(|&decl| self.p.decl(decl).attributes.has("_unsupported")) {
            return Diagnostic::unsupported(span, format_args!("'{}'", self.p.decl(first).name));
        }
        let args = usage.arguments();
        if candidates.is_empty() && usage.args.is_some() {
            let mut mismatches = Vec::new();
            for &decl in &visible {
                let shapes = self.p.shapes(decl);
                let shared = args
                    .iter()
                    .filter(|arg| arg.label.is_some() && shapes.iter().any(|shape| shape.label == arg.label))
                    .count();
                let similar = args
                    .iter()
                    .filter_map(|arg| similar_name(&arg.label?, shapes.iter().filter_map(|s| Some(s.label?.as_str()))))
                    .count();
                if let Err(mismatch) = match_arguments(&shapes, args, |at| self.takes_closure(decl, at)) {
                    mismatches.push((
                        (std::cmp::Reverse(shared + similar), shapes.len().abs_diff(args.len())),
                        decl,
                        mismatch,
                    ));
                }
            }
            if let Some((_, decl, mismatch)) = mismatches.into_iter().min_by_key(|entry| entry.0) {
                return self.explain_labels(usage, decl, mismatch);
            }
        }
        let what = match (&self.p.decl(first).kind, candidates.first().and_then(|candidate| candidate.this)) {
            (DeclKind::Init { .. }, Some(this)) => format!("initializer of '{}'", self.show(this)),
            (DeclKind::Subscript(_), Some(this)) => format!("subscript of '{}'", self.show(this)),
            _ => format!("overload of '{}'", usage.name.name),
        };
        if let Some(error) = self.explain_result(usage) {
            return error;
        }
        let mut error = self.explain_arguments(usage, &what);
        let mut choices: Vec<_> = candidates.iter().map(|candidate| self.p.show_signature(candidate.decl)).collect();
        choices.dedup();
        if error.help.is_none() && (1..=4).contains(&choices.len()) {
            error.help = Some(format!("{CHOICES} {}", choices.join("; ")));
        }
        error
    }

    fn explain_access(&self, id: DeclId, span: Span) -> Diagnostic {
        let (decl, info) = (self.p.decl(id), &self.p.decls[id]);
        let level = if info.access == crate::Access::Private { "private" } else { "fileprivate" };
        let error =
            Diagnostic::error(span, format!("'{}' is inaccessible due to '{level}' protection level", decl.name));
        let help = info.syntax.is_implicit().then(|| format!("it sets a {level} property, so write an initializer"));
        Diagnostic { help, ..error.with_label(decl.span, "declared here") }
    }

    /// If a call works apart from its context, the fault is the type of its result.
    pub(super) fn explain_result(&mut self, usage: &Use) -> Option<Diagnostic> {
        let free = Use {
            source: usage.source.clone(),
            args: Some(usage.args.clone()?),
            labels: None,
            result: self.fresh(),
            scope: usage.scope.clone(),
            ..*usage
        };
        let candidates = self.candidates(&free);
        let result = self.rank(&free, candidates).first()?.result;
        let after = self.p.sources.file(usage.span.file).text[usage.span.end as usize..].trim_start();
        Some(match after.starts_with('=') && !after.starts_with("==") {
            true => self.explain_conversion(usage.result, result, usage.span, Purpose::Assignment),
            false => self.explain_conversion(result, usage.result, usage.span, Purpose::Other),
        })
    }

    pub(super) fn explain_arguments(&mut self, usage: &Use, what: &str) -> Diagnostic {
        let (args, span) = (usage.arguments(), usage.name.span);
        if usage.args.is_none() {
            return Diagnostic::error(span, format!("no {what} has type '{}'", self.show(usage.result)));
        }
        let given: Vec<_> = args
            .iter()
            .map(|arg| format!("{}{}", arg.label.map(|l| format!("{l}: ")).unwrap_or_default(), self.show(arg.node.ty)))
            .collect();
        let error = Diagnostic::error(span, format!("no {what} takes ({})", given.join(", ")));
        if what.starts_with("subscript of 'S") && what.ends_with("tring'") && given.iter().all(|ty| ty.contains("Int"))
        {
            return error.with_help("a string is indexed by 'String.Index': use 'text.index(text.startIndex, offsetBy: n)', or make an 'Array(text)'");
        }
        if args.iter().any(|arg| self.p.wrapped(self.head(arg.node.ty)).is_some()) {
            return error.with_help(UNWRAP);
        }
        match usage.name.name.as_str() {
            "init" if given == ["Character"] => {
                return error
                    .with_help("use its 'wholeNumberValue' or 'asciiValue', or convert it with 'String(...)' first");
            }
            "joined" => return error.with_help("to join numbers, make strings of them first: '.map(String.init)'"),
            "sqrt" | "pow" | "log" | "log2" | "exp" | "sin" | "cos" | "floor" | "ceil"
                if given.iter().any(|ty| ty.contains("Int")) =>
            {
                return error.with_help("it takes floating-point numbers: write 'Double(...)'");
            }
            _ => {}
        }
        error
    }

    fn explain_labels(&mut self, usage: &Use, decl: DeclId, mismatch: Mismatch) -> Diagnostic {
        let (args, labels, name) = (usage.arguments(), self.p.labels(decl), self.p.full_name(decl));
        let error = match mismatch {
            Mismatch::Missing(at) => {
                let which = labels[at].map_or_else(|| format!("#{}", at + 1), |label| format!("'{label}'"));
                Diagnostic::error(
                    usage.span.last_byte(),
                    format!("missing argument for parameter {which} in call to '{name}'"),
                )
            }
            Mismatch::Extra(at) => {
                let which = args[at].label.map(|label| format!(" '{label}'")).unwrap_or_default();
                let error =
                    Diagnostic::error(args[at].label_span, format!("extra argument{which} in call to '{name}'"));
                let known = labels.iter().flatten().map(|label| label.as_str());
                match args[at].label {
                    Some(label) if labels.contains(&Some(label)) => {
                        error.with_help("arguments must come in the order of the parameters")
                    }
                    label => Diagnostic {
                        help: label
                            .and_then(|label| similar_name(&label, known))
                            .map(|l| format!("did you mean '{l}:'?")),
                        ..error
                    },
                }
            }
            Mismatch::Label { argument, parameter } => {
                let (message, help) = match (args[argument].label, labels[parameter]) {
                    (Some(given), Some(wanted)) => {
                        (format!("incorrect argument label '{given}:'"), format!("did you mean '{wanted}:'?"))
                    }
                    (None, Some(wanted)) => {
                        (format!("missing argument label '{wanted}:'"), format!("write '{wanted}:' before it"))
                    }
                    (given, None) => (
                        format!("extraneous argument label '{}:'", given.unwrap_or("_".into())),
                        "remove the label".to_owned(),
                    ),
                };
                Diagnostic::error(args[argument].label_span, format!("{message} in call to '{name}'")).with_help(help)
            }
        };
        error.with_label(self.p.decl(decl).span, "declared here")
    }
}
