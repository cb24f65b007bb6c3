//! Literals: their constraints, and the initializers that they become.

use tcc_diagnostics::{Diagnostic, Span, Symbol};
use tcc_syntax::ast::{self, ExprKind as Syntax, Magic, Segment};
use unicode_segmentation::UnicodeSegmentation;

use crate::{
    LocalKind, Program, Ty, TyKind,
    compose::At,
    declare::ContextId,
    infer::{Argument, Form, Kind, LiteralKind, Node, Purpose, Site, Solver},
    scope::{Entity, Scope},
    typed::{Expr, ExprKind, Literal},
};

fn string_kind(text: &str) -> LiteralKind {
    match (text.chars().take(2).count(), text.graphemes(true).take(2).count()) {
        (1, _) => LiteralKind::Scalar,
        (_, 1) => LiteralKind::Character,
        _ => LiteralKind::String,
    }
}

impl Program {
    pub(super) fn magic_literal(&mut self, magic: Magic, span: Span, scope: &Scope) -> ast::Expr {
        let function = scope.routine().decl.filter(|_| magic == Magic::Function).map(|decl| self.full_name(decl));
        let place = self.sources.location(span);
        let number =
            |number: u32| Syntax::Integer { digits: number.to_string().as_str().into(), radix: 10, is_negative: false };
        At(span).expr(match magic {
            Magic::File => {
                Syntax::String(format!("main/{}", place.file.rsplit('/').next().unwrap_or(place.file)).into())
            }
            Magic::FilePath => Syntax::String(place.file.into()),
            Magic::Line => number(place.line),
            Magic::Column => number(place.column),
            Magic::Function => Syntax::String(function.as_deref().unwrap_or("main").into()),
        })
    }

    pub(crate) fn primitive_name(&self, ty: Ty) -> Option<&str> {
        self.nominals[ty.as_nominal()?.0].nominal.attributes.argument("_primitive")
    }

    /// Whether the later stages can make a literal of the type themselves.
    fn is_literal_type(&self, ty: Ty) -> bool {
        self.primitive_name(ty).is_some() || self.is_one_of(ty, &["String", "Character", "Scalar", "StaticString"])
    }

    /// `ty(label: argument)`, by the requirement of a literal protocol.
    fn literal_init(
        &mut self,
        protocol: &str,
        ty: Ty,
        span: Span,
        context: ContextId,
        argument: impl FnOnce(&mut Self, Ty) -> Expr,
    ) -> Expr {
        let init = self.library_requirement(protocol, "init", ty);
        let param = self.signature(init.decl).params[0].ty.ty;
        let param = self.apply_in(param, &init.subst, context);
        let argument = argument(self, param);
        self.plain_call(init, Some(Expr::metatype(ty, span)), vec![argument], ty, span)
    }

    fn integer_literal(&mut self, (digits, radix, is_negative): (Symbol, u32, bool), ty: Ty, span: Span) -> Expr {
        let string = self.simple_type("String");
        let sign = if is_negative { "-" } else { "" };
        let value = i128::from_str_radix(&format!("{sign}{digits}"), radix).ok();
        let bits = |name: &str| name[1..].parse::<u32>().unwrap_or(64);
        let literal = match (self.primitive_name(ty), value) {
            (Some(name), Some(value)) if name.starts_with('i') => {
                (-1 << (bits(name) - 1)..1 << (bits(name) - 1)).contains(&value).then_some(Literal::Integer(value))
            }
            (Some(name), Some(value)) if name.starts_with('u') => {
                (0..1 << bits(name)).contains(&value).then_some(Literal::Integer(value))
            }
            (Some("f32" | "f64"), Some(0)) if is_negative => Some(Literal::Float(-0.0)),
            (Some("f32" | "f64"), None) if radix == 10 => format!("{sign}{digits}").parse().ok().map(Literal::Float),
            (None, _) if ty == string => {
                let magnitude = u128::from_str_radix(&digits, radix).ok().map(|magnitude| magnitude.to_string());
                let decimal = magnitude.or((radix == 10).then(|| digits.to_string()));
                let decimal =
                    decimal.map(|decimal| if value == Some(0) { decimal } else { format!("{sign}{decimal}") });
                decimal.map(|decimal| Literal::String(decimal.as_str().into()))
            }
            (None, None) if matches!(ty.kind(), TyKind::Tuple(_)) => {
                u128::from_str_radix(&digits, radix).ok().map(|bits| Literal::Integer(bits.cast_signed()))
            }
            _ => value.map(Literal::Integer),
        };
        literal.map_or_else(|| self.overflowing_literal(ty, span), |it| Expr { kind: ExprKind::Literal(it), ty, span })
    }

    /// The library makes its 128-bit integers from a pair of words, so their range is not that of what it is given.
    fn overflows_128_bits(&self, digits: &str, radix: u32, is_negative: bool, ty: Ty) -> bool {
        let greatest = match (self.is_one_of(ty, &["Int128"]), self.is_one_of(ty, &["UInt128"]), is_negative) {
            (true, _, true) => i128::MIN.unsigned_abs(),
            (true, _, false) => i128::MAX.unsigned_abs(),
            (_, true, true) => 0,
            (_, true, false) => u128::MAX,
            _ => return false,
        };
        !u128::from_str_radix(digits, radix).is_ok_and(|magnitude| magnitude <= greatest)
    }

    fn overflowing_literal(&mut self, ty: Ty, span: Span) -> Expr {
        let message =
            format!("integer literal '{}' overflows when stored into '{}'", self.sources.text(span), self.show(ty));
        self.report(Diagnostic::error(span, message));
        Expr::error(span)
    }

    fn build_literal(&mut self, literal: &ast::Expr, mut kind: LiteralKind, ty: Ty, scope: &Scope) -> Expr {
        let span = literal.span;
        let make = |this: &mut Self, ty: Ty| {
            let kind = match *literal.kind {
                Syntax::Integer { digits, radix, is_negative } => {
                    return this.integer_literal((digits, radix, is_negative), ty, span);
                }
                Syntax::Float(value) => ExprKind::Literal(Literal::Float(value)),
                Syntax::Bool(value) => ExprKind::Literal(Literal::Bool(value)),
                Syntax::String(ref text) => ExprKind::Literal(Literal::String(Symbol::new(text))),
                _ if ty.is_void() => ExprKind::Tuple(Vec::new()),
                _ => ExprKind::Case(0, None),
            };
            Expr { kind, ty, span }
        };
        match &*literal.kind {
            Syntax::Interpolation(segments) => return self.interpolation(segments, ty, span, scope),
            &Syntax::Integer { digits, radix, is_negative }
                if self.overflows_128_bits(&digits, radix, is_negative, ty) =>
            {
                return self.overflowing_literal(ty, span);
            }
            Syntax::Nil if self.wrapped(ty).is_some() => return make(self, ty),
            _ if self.is_literal_type(ty) => return make(self, ty),
            Syntax::String(_) => {
                let mut refined = [LiteralKind::String, LiteralKind::Character].into_iter();
                kind = refined
                    .find(|kind| {
                        let protocol = self.library_type(kind.protocol());
                        self.conforms_in(ty, protocol, scope.context)
                    })
                    .unwrap_or(kind);
            }
            _ => {}
        }
        self.literal_init(kind.protocol(), ty, span, scope.context, make)
    }

    fn interpolation(&mut self, segments: &[Segment], ty: Ty, span: Span, scope: &Scope) -> Expr {
        const PROTOCOL: &str = "StringInterpolationProtocol";
        let (context, int) = (scope.context, self.simple_type("Int"));
        self.literal_init(LiteralKind::Interpolation.protocol(), ty, span, context, |this, builder_type| {
            let count = |count: usize| Expr { kind: ExprKind::Literal(Literal::Integer(count as i128)), ty: int, span };
            let bytes =
                segments.iter().map(|segment| if let Segment::Text(text) = segment { text.len() } else { 0 }).sum();
            let values = segments.iter().filter(|segment| matches!(segment, Segment::Value(..))).count();
            let init = this.library_requirement(PROTOCOL, "init", builder_type);
            let made = this.plain_call(
                init,
                Some(Expr::metatype(builder_type, span)),
                vec![count(bytes), count(values)],
                builder_type,
                span,
            );
            let (name, scope) = (Symbol::new("$interpolation"), scope.child());
            let builder = this.add_local(name, span, builder_type, LocalKind::Var);
            scope.declare(name, Entity::Local(builder));
            let mut stmts = vec![made.bound_to(builder)];
            for segment in segments {
                let step = match segment {
                    Segment::Text(text) if text.is_empty() => continue,
                    Segment::Text(text) => {
                        let append = this.library_requirement(PROTOCOL, "appendLiteral", builder_type);
                        let param = this.signature(append.decl).params[0].ty.ty;
                        let text = Expr {
                            kind: ExprKind::Literal(Literal::String(Symbol::new(text))),
                            ty: this.apply_in(param, &append.subst, context),
                            span,
                        };
                        this.plain_call(append, Some(this.local_expr(builder, span)), vec![text], Ty::void(), span)
                    }
                    Segment::Value(args, span) => {
                        let at = At(*span);
                        this.check_expr(&at.call(at.member(at.name(name), "appendInterpolation"), args.clone()), &scope)
                    }
                };
                stmts.push(step.into_stmt());
            }
            this.local_expr(builder, span).after(stmts)
        })
    }
}

impl Solver<'_> {
    pub(super) fn scalar_literal(&mut self, literal: &ast::Expr, scope: &Scope) -> Node {
        let kind = match &*literal.kind {
            Syntax::Integer { .. } => LiteralKind::Integer,
            Syntax::Float(_) => LiteralKind::Float,
            Syntax::Bool(_) => LiteralKind::Bool,
            Syntax::String(text) => string_kind(text),
            Syntax::Interpolation(_) => LiteralKind::Interpolation,
            _ => LiteralKind::Nil,
        };
        let (ty, literal, scope) = (self.literal(kind, literal.span), literal.clone(), scope.clone());
        let span = literal.span;
        let build = move |solver: &mut Solver<'_>| {
            let wanted = solver.resolve(ty);
            let own = solver.literal_type(wanted, kind);
            // The values in an interpolation are checked only now, and may turn out to throw.
            let could_throw = scope.routine().can_throw.replace(false);
            let value = solver.p.build_literal(&literal, kind, own, &scope);
            solver.throwing_calls += u32::from(scope.routine().can_throw.get());
            scope.routine().can_throw.update(|throws| throws || could_throw);
            solver.p.coerce(value, wanted)
        };
        Node::new(ty, span, build).with_form(Form::Literal(kind))
    }

    /// `Double(1)` is `1 as Double`, with no conversion from `Int`.
    pub(super) fn coerced_literal(&mut self, callee: &Node, args: &[Argument]) -> Option<Node> {
        let ty = self.head(callee.ty).instance()?;
        let [Argument { label: None, node: node @ Node { form: Form::Literal(kind), .. }, .. }] = args else {
            return None;
        };
        let protocol = self.p.library_type(kind.protocol());
        self.p.conditions(ty, protocol, self.context).filter(|_| *kind != LiteralKind::Nil)?;
        Some(Node { span: callee.span.to(node.span), ..self.converted(node.clone(), ty, Purpose::Coercion) })
    }

    /// All elements are walked before any is converted, which keeps the conversions out of the solver's way.
    fn elements<'a>(&mut self, elements: impl Iterator<Item = &'a ast::Expr>, scope: &Scope) -> (Ty, Vec<Node>) {
        let nodes: Vec<_> = elements.map(|element| self.expr(element, scope)).collect();
        let ty = self.fresh();
        (ty, nodes.into_iter().map(|node| self.converted(node, ty, Purpose::Element)).collect())
    }

    pub(super) fn array_literal(&mut self, elements: &[ast::Expr], span: Span, scope: &Scope) -> Node {
        let (element, nodes) = self.elements(elements.iter(), scope);
        if nodes.is_empty() {
            self.add(Kind::Fallback { ty: element, fallback: Ty::any() }, &Site::new(span, Purpose::Other));
        }
        self.collection(None, element, span, move |solver| nodes.iter().map(|node| solver.build(node)).collect())
    }

    pub(super) fn dictionary_literal(&mut self, entries: &[(ast::Expr, ast::Expr)], span: Span, scope: &Scope) -> Node {
        let (key, keys) = self.elements(entries.iter().map(|entry| &entry.0), scope);
        let (value, values) = self.elements(entries.iter().map(|entry| &entry.1), scope);
        if entries.is_empty() {
            for (ty, fallback) in [(key, self.p.simple_type("AnyHashable")), (value, Ty::any())] {
                self.add(Kind::Fallback { ty, fallback }, &Site::new(span, Purpose::Other));
            }
        }
        self.collection(Some(key), value, span, move |solver| {
            let ty = solver.resolve(Ty::tuple(vec![(None, key), (None, value)]));
            let pair = |(key, value): (&Node, &Node)| Expr {
                kind: ExprKind::Tuple(vec![solver.build(key), solver.build(value)]),
                ty,
                span: key.span.to(value.span),
            };
            keys.iter().zip(&values).map(pair).collect()
        })
    }

    pub(super) fn collection(
        &mut self,
        key: Option<Ty>,
        element: Ty,
        span: Span,
        items: impl Fn(&mut Solver<'_>) -> Vec<Expr> + 'static,
    ) -> Node {
        let (ty, site) = (self.flexible(), Site::new(span, Purpose::Other));
        self.allow_any(element);
        self.add(Kind::Collection { ty, key, element }, &site);
        Node::new(ty, span, move |solver| {
            let (wanted, protocol) = (solver.resolve(ty), solver.p.collection_protocol(key.is_some()));
            let mut own = solver.unwrapped(wanted);
            if !solver.p.conforms_in(own, protocol, solver.context) {
                let default = solver.default_collection(key, element);
                own = solver.resolve(default);
            }
            // Nothing has asked yet whether the keys of an inferred dictionary can be hashed.
            if key.is_some() && span.is_user() && solver.p.finish_type(own, span, solver.context).has_error() {
                return Expr::error(span);
            }
            let item = solver.resolve(key.map_or(element, |key| Ty::tuple(vec![(None, key), (None, element)])));
            let mut value = Expr { kind: ExprKind::Array(items(solver)), ty: solver.p.array(item), span };
            if value.ty != own {
                let protocol = solver.p.nominal(protocol).name;
                value = solver.p.literal_init(&protocol, own, span, solver.context, |_, _| value);
            }
            solver.p.coerce(value, wanted)
        })
    }
}
