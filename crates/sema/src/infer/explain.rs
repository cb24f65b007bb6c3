//! Says why an expression has no type.

use super::{
    arguments::{Mismatch, match_arguments},
    *,
};
use crate::{DeclId, DeclKind, declare::similar_name};

impl Solver<'_> {
    /// A type as far as it is known, with literals at their defaults.
    pub fn show(&mut self, ty: Ty) -> String {
        let guessed = self.guessed(ty, 4);
        self.p.show(guessed)
    }

    fn guessed(&mut self, ty: Ty, fuel: u32) -> Ty {
        let ty = if ty == hole() { ty } else { self.head(ty) };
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
            Kind::Use(ref usage) => self.explain_use(usage),
            Kind::Conforms { ty, protocol, .. } => {
                self.explain_unmet(&Requirement::Conforms(self.resolve(ty), protocol), site)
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
                let is_dictionary =
                    self.head(ty).as_nominal().is_some_and(|(id, _)| self.p.is_library_type(id, "Dictionary"));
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
        let primitive =
            ty.as_nominal().and_then(|(id, _)| self.p.nominals[id].nominal.attributes.argument("_primitive"));
        primitive.is_some_and(|name| name.starts_with(['i', 'u', 'f']))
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

    fn explain_use(&mut self, usage: &Use) -> Diagnostic {
        let (name, span) = (usage.name.name, usage.name.span);
        let base = match usage.source {
            Source::Operator { fixity, .. } => return self.explain_operator(usage, fixity),
            Source::Decls(ref decls) => return self.explain_call(usage, decls),
            Source::Dot(context) => self.unwrapped(context).metatype(),
            Source::Member(base) | Source::Value(base) => self.head(base),
        };
        let (this, mut decls) = self.members_of(usage, base);
        let (is_on_type, shown) = (base.instance().is_some(), self.show(this));
        if let (Source::Value(_), Some(function)) = (&usage.source, base.as_function()) {
            let (wanted, given) = (function.params.len(), usage.arguments().len());
            return match usage.arguments().iter().find(|arg| arg.label.is_some()) {
                Some(arg) if wanted == given => {
                    Diagnostic::error(arg.label_span, "a function value takes no argument labels")
                        .with_help("remove the label")
                }
                _ => Diagnostic::error(
                    usage.span,
                    format!(
                        "a function of type '{shown}' takes {wanted} argument{}, but is given {given}",
                        plural(wanted)
                    ),
                ),
            };
        }
        if decls.is_empty()
            || name == "subscript" && decls.iter().all(|&decl| self.p.labels(decl) == [Some("keyPath".into())])
        {
            return self.explain_missing_member(usage, this, is_on_type);
        }
        decls.retain(|&decl| self.p.decl(decl).is_static == is_on_type);
        match (decls.is_empty(), is_on_type) {
            (true, true) => {
                let help = match usage.scope.local("self".into()) {
                    _ if usage.scope.enclosing_type() != this.as_nominal().map(|(id, _)| id) => {
                        "use it on an instance, or make it 'static'"
                    }
                    Some(_) => "a static member has no instance; make this one 'static' too",
                    None => {
                        "initial and default values come before 'self' exists: use 'lazy var', an initializer, or a static member"
                    }
                };
                Diagnostic::error(span, format!("instance member '{name}' cannot be used on type '{shown}'"))
                    .with_help(help)
            }
            (true, false) => Diagnostic::error(
                span,
                format!("static member '{name}' cannot be used on an instance of type '{shown}'"),
            )
            .with_help(format!("write '{shown}.{name}'")),
            _ => self.explain_call(usage, &decls),
        }
    }

    fn explain_missing_member(&mut self, usage: &Use, this: Ty, is_on_type: bool) -> Diagnostic {
        let (name, span, shown) = (usage.name.name, usage.name.span, self.show(this));
        let holder = if is_on_type { "type" } else { "value of type" };
        if let Some(payload) = self.p.wrapped(this).and_then(|payload| self.known(payload)).filter(|_| !is_on_type) {
            let has_element = matches!(payload.kind(), TyKind::Tuple(_) | TyKind::Function(_));
            if has_element || !self.members_of(usage, payload).1.is_empty() {
                let message = format!("value of optional type '{shown}' must be unwrapped to use its member '{name}'");
                return Diagnostic::error(span, message).with_help("chain with '?', or unwrap it with 'if let' or '!'");
            }
        }
        match usage.source {
            Source::Value(_) if is_on_type => {
                return Diagnostic::error(
                    span,
                    format!("'{shown}' cannot be constructed, because it has no initializers"),
                );
            }
            Source::Value(_) => {
                return Diagnostic::error(span, format!("cannot call a value of non-function type '{shown}'"));
            }
            _ if name == "subscript" => {
                return Diagnostic::error(usage.span, format!("{holder} '{shown}' has no subscripts"));
            }
            _ => {}
        }
        let error = Diagnostic::error(span, format!("{holder} '{shown}' has no member '{name}'"));
        let names = self.p.all_member_names(this, self.context);
        let is_library = this.as_nominal().is_some_and(|(id, _)| !self.p.nominal(id).span.is_user());
        match (similar_name(&name, names), self.p.library.module_declaring(&name, true).filter(|_| is_library)) {
            (_, Some(module)) if !self.p.imports.contains(&module) => error.with_help(format!("add 'import {module}'")),
            (Some(similar), _) => error.with_help(format!("did you mean '{similar}'?")),
            _ if matches!(name.as_str(), "length" | "size") && is_library => error.with_help("did you mean 'count'?"),
            _ => error,
        }
    }

    fn explain_call(&mut self, usage: &Use, decls: &[DeclId]) -> Diagnostic {
        let span = usage.name.span;
        let is_visible =
            |this: &Self, decl: DeclId| this.p.is_accessible(decl, this.p.decls[decl].access, &usage.scope, span.file);
        let visible: Vec<_> = decls.iter().copied().filter(|&decl| is_visible(self, decl)).collect();
        let Some(&first) = visible.first() else {
            let level = if self.p.decls[decls[0]].access == crate::Access::Private { "private" } else { "fileprivate" };
            let error = Diagnostic::error(
                span,
                format!("'{}' is inaccessible due to '{level}' protection level", self.p.decl(decls[0]).name),
            );
            return error.with_label(self.p.decl(decls[0]).span, "declared here");
        };
        if visible.iter().all(|&decl| self.p.decl(decl).attributes.has("_unsupported")) {
            return Diagnostic::unsupported(span, format_args!("'{}'", self.p.decl(first).name));
        }
        let args = usage.arguments();
        let candidates = self.candidates(usage);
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
            error.help = Some(format!("the choices are {}", choices.join("; ")));
        }
        error
    }

    /// If a call works apart from its context, the fault is the type of its result.
    fn explain_result(&mut self, usage: &Use) -> Option<Diagnostic> {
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

    fn explain_arguments(&mut self, usage: &Use, what: &str) -> Diagnostic {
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

    fn explain_operator(&mut self, usage: &Use, fixity: Option<Fixity>) -> Diagnostic {
        let (name, span) = (usage.name.name, usage.name.span);
        if fixity.is_none() {
            return Diagnostic::error(span, format!("no operator '{name}' has type '{}'", self.show(usage.result)));
        }
        self.explain_result(usage).unwrap_or_else(|| self.explain_operands(usage))
    }

    fn explain_operands(&mut self, usage: &Use) -> Diagnostic {
        let (name, span) = (usage.name.name, usage.name.span);
        let types: Vec<Ty> = self.operands(usage).into_iter().map(|ty| self.guessed(ty, 4)).collect();
        let shown: Vec<String> = types.iter().map(|&ty| self.p.show(ty)).collect();
        if let Some(at) = types
            .iter()
            .position(|&ty| self.p.wrapped(ty).is_some_and(|payload| types.len() == 1 || types.contains(&payload)))
        {
            let message =
                format!("value of optional type '{}' must be unwrapped before '{name}' can be applied", shown[at]);
            return Diagnostic::error(usage.arguments()[at].node.span, message).with_help(UNWRAP);
        }
        let mut error = match &shown[..] {
            [left, right] if name == "~=" => {
                Diagnostic::error(span, format!("a pattern of type '{left}' cannot match values of type '{right}'"))
            }
            [left, right] if left == right => {
                Diagnostic::error(span, format!("binary operator '{name}' cannot be applied to two '{left}' operands"))
            }
            [left, right] => Diagnostic::error(
                span,
                format!("binary operator '{name}' cannot be applied to operands of type '{left}' and '{right}'"),
            ),
            _ => Diagnostic::error(
                span,
                format!("unary operator '{name}' cannot be applied to an operand of type '{}'", shown.join("")),
            ),
        };
        if let [left, right] = types[..] {
            let protocol = match name.as_str() {
                "==" | "!=" => Some("Equatable"),
                "<" | "<=" | ">" | ">=" => Some("Comparable"),
                _ => None,
            };
            error.help = match protocol {
                _ if left != right => {
                    let widens_left = shown[1] == "Double" && !name.ends_with('=') || shown[1] == "String";
                    if widens_left { self.conversion_help(left, right) } else { self.conversion_help(right, left) }
                }
                Some(protocol) => Some(format!("make '{}' conform to '{protocol}'", shown[0])),
                None if name == "%" && self.is_number(left) => {
                    Some("use 'truncatingRemainder(dividingBy:)' for floating point".to_owned())
                }
                None => None,
            };
        }
        error
    }
}

const STRIDE: &str = "only a range of integers can be counted through; use 'stride(from:to:by:)'";
const UNWRAP: &str = "unwrap it with 'if let' or 'guard let', give a default with '??', or force it with '!'";

fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}
