//! Says why an expression has no type.

mod calls;
mod members;
mod operators;

use super::*;
use crate::DeclId;

impl Solver<'_> {
    /// A type as far as it is known, with literals at their defaults.
    pub fn show(&mut self, ty: Ty) -> String {
        let guessed = self.guessed(ty, 4);
        self.p.show(guessed)
    }

    fn guessed(&mut self, ty: Ty, fuel: u32) -> Ty {
        let ty = self.head(ty);
        match ty.kind() {
            TyKind::Var(_) if ty != hole() && fuel > 0 => {
                self.likely_types(ty).last().map_or(ty, |&likely| self.guessed(likely, fuel - 1))
            }
            TyKind::Var(_) => ty,
            _ => ty.map_children(|child| self.guessed(child, fuel)),
        }
    }

    pub(super) fn explain(&mut self, kind: &Kind, site: &Rc<Site>) -> Diagnostic {
        let error = |message: String| Diagnostic::error(site.span, message);
        match *kind {
            Kind::Convert { from, to } => self.explain_mismatch(from, to, site),
            Kind::Use(ref usage) => {
                let error = self.explain_use(usage);
                if self.is_about_library(usage) { perhaps_lacking(error) } else { error }
            }
            Kind::Conforms { ty, protocol, .. } => {
                let error = self.explain_unmet(&Requirement::Conforms(self.resolve(ty), protocol), site);
                if self.is_foundation_type(ty) { perhaps_lacking(error) } else { error }
            }
            Kind::Subclass { ty, class } => {
                self.explain_unmet(&Requirement::Subclass(self.resolve(ty), self.resolve(class)), site)
            }
            Kind::Associated { base, name, .. } => {
                error(format!("type '{}' has no member type '{name}'", self.show(base)))
            }
            Kind::Literal { ty, kind: LiteralKind::Nil } => {
                let ty = self.show(ty);
                error(format!("'nil' cannot be a value of type '{ty}'"))
                    .with_help(format!("only an optional, such as '{ty}?', can be nil"))
            }
            Kind::Literal { ty, kind } => {
                let default = self.p.default_type(kind);
                if self.show(default) == "String" && self.show(ty) == "Character" {
                    return error("a 'Character' is exactly one character, and this literal is not".to_owned());
                }
                self.explain_conversion(default, ty, site.span, Purpose::Other)
            }
            Kind::Collection { ty, key, .. } => {
                let what = if key.is_some() { "a dictionary" } else { "an array" };
                let error = error(format!("cannot convert {what} literal to type '{}'", self.show(ty)));
                let is_dictionary = self.p.is_one_of(self.head(ty), &["Dictionary"]);
                if is_dictionary { error.with_help("an empty dictionary is written [:]") } else { error }
            }
            Kind::Unwrap { optional, .. } if site.purpose == Purpose::Condition => {
                error(format!("a condition can only unwrap an optional, not a value of type '{}'", self.show(optional)))
                    .with_help("declare it with a plain 'let' before the statement")
            }
            Kind::Unwrap { optional, .. }
                if self.p.sources.file(site.span.file).text[site.span.start as usize..].starts_with("!=") =>
            {
                error(format!("this '!' unwraps the '{}' before it, which is not optional", self.show(optional)))
                    .with_help("put spaces around '!='")
            }
            Kind::Unwrap { optional, .. } => {
                error(format!("cannot unwrap a value of non-optional type '{}'", self.show(optional)))
                    .with_help("remove the '!' or '?'")
            }
            Kind::KeyPath { ty, .. } => error(format!("cannot convert a key path to type '{}'", self.show(ty))),
            Kind::ClosureShape(ref closure) => match self.unwrapped(closure.ty).as_function() {
                Some(function) => {
                    let (wanted, given) = (function.params.len(), closure.params.len());
                    if wanted == given {
                        return error(format!(
                            "the closure's parameters do not match those of '{}'",
                            self.show(closure.ty)
                        ));
                    }
                    let message = format!(
                        "the closure must take {wanted} argument{}, as '{}' does, but it takes {given}",
                        plural(wanted),
                        self.show(closure.ty)
                    );
                    if given == 0 {
                        error(message).with_help(format!("start it with '{} in'", vec!["_"; wanted].join(", ")))
                    } else {
                        error(message)
                    }
                }
                None => error(format!("cannot convert a closure to type '{}'", self.show(closure.ty))),
            },
            _ => self.explain_ambiguity(site.span),
        }
    }

    /// Whether the use names a function of the library or a member of one of its types, or operates on Foundation's.
    fn is_about_library(&self, usage: &Use) -> bool {
        match usage.source {
            Source::Decls(ref decls) => decls.iter().all(|&decl| !self.p.decl(decl).span.is_user()),
            Source::Operator { .. } => usage.inputs().any(|ty| self.is_foundation_type(ty)),
            Source::Member(base) | Source::Dot(base) | Source::Value(base) => {
                let base = self.unwrapped(base);
                let this = self.head(base.instance().unwrap_or(base)).as_nominal();
                this.is_some_and(|(id, _)| !self.p.nominal(id).span.is_user())
            }
        }
    }

    fn is_foundation_type(&self, ty: Ty) -> bool {
        self.head(ty).as_nominal().map(|(id, _)| self.p.nominal(id)).is_some_and(|nominal| {
            !nominal.span.is_user() && self.p.library.module_declaring(&nominal.name, false).is_some()
        })
    }

    fn explain_unmet(&mut self, requirement: &Requirement, site: &Site) -> Diagnostic {
        let unmet = self.p.describe_unmet(requirement);
        match (site.purpose, site.conversion) {
            (Purpose::RequiredBy(decl), _) => self.explain_last_resort(decl, site.span).unwrap_or_else(|| {
                Diagnostic::error(site.span, format!("{unmet}, as '{}' requires", self.p.full_name(decl)))
            }),
            (Purpose::Iteration, _) => {
                let error = Diagnostic::error(site.span, format!("a for-in loop needs a sequence, but {unmet}"));
                match *requirement {
                    Requirement::Conforms(ty, _) if self.p.wrapped(ty).is_some() => error.with_help(UNWRAP),
                    Requirement::Conforms(ty, _) if self.is_number(ty) && !unmet.ends_with("'Sequence'") => {
                        error.with_help(STRIDE)
                    }
                    Requirement::Conforms(ty, _) if self.is_number(ty) => {
                        error.with_help("to count, write a range: '0..<n'")
                    }
                    Requirement::Conforms(ty, _) if self.p.show(ty).contains("Range<") => error.with_help(STRIDE),
                    _ => error,
                }
            }
            (_, Some((from, to))) => {
                self.explain_conversion(from, to, site.span, site.purpose).with_label(site.span, unmet)
            }
            _ => Diagnostic::error(site.span, unmet),
        }
    }

    /// When a generic operator or subscript of the library was all that could fit, its requirements say less than the
    /// types of the operands do.
    fn explain_last_resort(&mut self, decl: DeclId, span: Span) -> Option<Diagnostic> {
        let usage = self.constraints.iter().find_map(|constraint| match &constraint.kind {
            Kind::Use(usage) if usage.name.span == span && !self.p.decl(decl).span.is_user() => Some(usage.clone()),
            _ => None,
        })?;
        match usage.source {
            Source::Operator { fixity: Some(_), .. } => Some(self.explain_operands(&usage)),
            Source::Member(base) if usage.name.name == "subscript" => {
                let what = format!("subscript of '{}'", self.show(base));
                Some(self.explain_arguments(&usage, &what))
            }
            _ => None,
        }
    }

    pub(super) fn explain_mismatch(&mut self, from: Ty, to: Ty, site: &Site) -> Diagnostic {
        if let Purpose::RequiredBy(_) = site.purpose {
            return self.explain_unmet(&Requirement::Same(self.resolve(from), self.resolve(to)), site);
        }
        let (from, to) = site.conversion.unwrap_or((from, to));
        self.explain_conversion(from, to, site.span, site.purpose)
    }

    fn explain_conversion(&mut self, from: Ty, to: Ty, span: Span, purpose: Purpose) -> Diagnostic {
        let (from, to) = (self.guessed(from, 4), self.guessed(to, 4));
        let (found, wanted) = (self.p.show(from), self.p.show(to));
        if self.p.wrapped(from) == Some(to) {
            return Diagnostic::error(
                span,
                format!("value of optional type '{found}' must be unwrapped to a value of type '{wanted}'"),
            )
            .with_help(UNWRAP);
        }
        let place = match purpose {
            Purpose::Argument => "expected argument type",
            Purpose::Return => "return type",
            Purpose::ClosureResult => "closure result type",
            Purpose::Initialization | Purpose::DefaultValue => "specified type",
            Purpose::Condition => "condition type",
            Purpose::Element => "element type",
            Purpose::Branch => "the other branch's type",
            Purpose::Throw => "thrown type",
            _ => "type",
        };
        let message = match purpose {
            Purpose::Assignment => format!("cannot assign value of type '{found}' to type '{wanted}'"),
            _ => format!("cannot convert value of type '{found}' to {place} '{wanted}'"),
        };
        Diagnostic { help: self.conversion_help(from, to), ..Diagnostic::error(span, message) }
    }

    fn is_number(&self, ty: Ty) -> bool {
        self.p.primitive_name(ty).is_some_and(|name| name.starts_with(['i', 'u', 'f']))
    }

    fn conversion_help(&mut self, from: Ty, to: Ty) -> Option<String> {
        let (found, wanted) = (self.p.show(from), self.p.show(to));
        Some(match (found.as_str(), wanted.as_str()) {
            (_, "Bool") if self.p.wrapped(from).is_some() => {
                "test it with '!= nil', or unwrap it with 'if let'".to_owned()
            }
            (_, "Bool") if from.is_void() => "this gives no value; to compare, write '==' and not '='".to_owned(),
            _ if from.is_void() => {
                "this gives no value; a mutating method such as 'sort()' changes its receiver instead".to_owned()
            }
            _ if to.is_void() => format!("no value is wanted here; to return one, declare the result: '-> {found}'"),
            (_, "Bool") if self.is_number(from) => "compare it, as in '!= 0'".to_owned(),
            ("String", _) if self.is_number(to) => {
                format!("'{wanted}(text)' parses a string, and gives nil if it is not a number")
            }
            ("Substring" | "Character", "String") => "convert it with 'String(...)'".to_owned(),
            (_, "String") if self.is_number(from) => "convert it with 'String(...)'".to_owned(),
            _ if self.is_number(from) && self.is_number(to) => {
                format!("Swift never converts numbers by itself: write '{wanted}(...)'")
            }
            _ if found.starts_with("ArraySlice<") && wanted.starts_with('[') => {
                "convert it with 'Array(...)'".to_owned()
            }
            _ if let Some(function) = from.as_function().filter(|function| function.result == to) => {
                if function.params.is_empty() { "call it, with '()'" } else { "call it, with its arguments" }.to_owned()
            }
            _ if from.as_existential().is_some() || self.p.is_subclass(to, from, self.context) => {
                "cast it with 'as?' or 'as!'".to_owned()
            }
            _ => return None,
        })
    }

    pub(super) fn explain_ambiguity(&mut self, span: Span) -> Diagnostic {
        for &id in &self.pending {
            let Constraint { kind, site, .. } = &self.constraints[id.index()];
            let message = match kind {
                Kind::Use(usage) if matches!(usage.source, Source::Dot(_)) => {
                    format!("cannot infer which type '.{}' belongs to", usage.name.name)
                }
                Kind::ClosureBody { .. } => "cannot infer the types of this closure's parameters".to_owned(),
                _ => continue,
            };
            return Diagnostic::error(site.span, message).with_help("write the type");
        }
        for at in 0..self.constraints.len() {
            let Constraint { kind, site, .. } = &self.constraints[at];
            let span = site.span;
            let (ty, message, example) = match *kind {
                Kind::Literal { ty, kind: LiteralKind::Nil } => {
                    (ty, "cannot infer which optional type this 'nil' has", "let x: Int? = nil")
                }
                Kind::Collection { ty, key: None, .. } => {
                    (ty, "cannot infer the type of this array's elements", "let x: [Int] = []")
                }
                Kind::Collection { ty, .. } => {
                    (ty, "cannot infer the types of this dictionary's entries", "let x: [String: Int] = [:]")
                }
                Kind::ClosureShape(ref closure) => {
                    (closure.ty, "cannot infer the types of this closure's parameters", "{ (x: Int) in x }")
                }
                _ => continue,
            };
            if self.guessed(ty, 4).has_vars() && self.unsolved_generic().is_none() {
                return Diagnostic::error(span, message).with_help(format!("write the type, as in '{example}'"));
            }
        }
        let error = match self.unsolved_generic() {
            Some((span, param)) => Diagnostic::error(
                span,
                format!("generic parameter '{}' could not be inferred", self.p.param_name(param)),
            ),
            None => Diagnostic::error(span, "the type of this expression is ambiguous"),
        };
        error.with_help("add a type annotation")
    }
}

const CHOICES: &str = "the choices are";
const STRIDE: &str = "only a range of integers can be counted through; use 'stride(from:to:by:)'";
const UNWRAP: &str = "unwrap it with 'if let' or 'guard let', give a default with '??', or force it with '!'";

/// The checker cannot tell a mistake from a part of Swift's library that ours lacks, unless it knows of a remedy.
fn perhaps_lacking(error: Diagnostic) -> Diagnostic {
    let help = match error.help.as_deref() {
        None => "if Swift's library has this, it is not supported".to_owned(),
        Some(guess) if guess.ends_with('?') => {
            format!("{guess} If not, and Swift's library has this, it is not supported")
        }
        Some(choices) if choices.starts_with(CHOICES) => {
            format!("{choices}. If Swift's library has more, they are not supported")
        }
        Some(_) => return error,
    };
    error.with_help(help)
}

fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}
