//! The typed AST as an indented tree, for `-dump-ast`.

use std::fmt::Write;

use tcc_diagnostics::{FileId, Span};

use crate::{DeclRef, LocalId, Part, Program, typed::*};

/// Past this depth lines are indented no further, so that the text stays linear in the program.
const DEEPEST_INDENT: usize = 100;

struct Printer<'p> {
    program: &'p mut Program,
    text: String,
    depth: usize,
}

impl Program {
    /// The types and code in one of the user's files. A line that has a place ends with it, as `@LINE:COLUMN`.
    pub fn dump(&mut self, file: FileId) -> String {
        let mut printer = Printer { program: self, text: String::new(), depth: 0 };
        for id in printer.program.user_nominals() {
            let nominal = printer.program.nominal(id);
            if nominal.span.file != file {
                continue;
            }
            let heading = format!("{:?} {}", nominal.kind, printer.program.nominal_path(id));
            printer.node(&heading[..1].to_lowercase(), &heading[1..], nominal.span, |printer| {
                for &member in printer.program.fields(id).iter().chain(printer.program.cases(id).iter()) {
                    let signature = printer.program.show_signature(member);
                    printer.node(&signature, "", printer.program.decl(member).span, |_| {});
                }
            });
        }
        for (decl, part) in printer.program.user_bodies() {
            if printer.program.decl(decl).span.file == file {
                printer.declaration(decl, part);
            }
        }
        let main = printer.program.main();
        if main.block.span.file == file {
            printer.node("top-level code", "", main.block.span, |printer| printer.block(&main.block));
        }
        printer.text
    }
}

impl Printer<'_> {
    fn node(&mut self, what: &str, detail: &str, span: Span, children: impl FnOnce(&mut Self)) {
        let _ = write!(self.text, "{:1$}{what}{detail}", "", 2 * self.depth.min(DEEPEST_INDENT));
        if span.is_user() {
            let place = self.program.sources.location(span);
            let _ = write!(self.text, " @{}:{}", place.line, place.column);
        }
        self.text.push('\n');
        self.depth += 1;
        children(self);
        self.depth -= 1;
    }

    fn declaration(&mut self, id: crate::DeclId, part: Part) {
        let (decl, signature) = (self.program.decl(id), self.program.show_signature(id));
        let owner = decl.owner.map(|owner| format!(" in {}", self.program.nominal_path(owner))).unwrap_or_default();
        let piece = match part {
            Part::Main => String::new(),
            Part::Accessor(kind) => format!(", {kind:?}").to_lowercase(),
            Part::InitialValue => ", initial value".to_owned(),
            Part::DefaultArgument(at) => format!(", default for argument {}", at + 1),
        };
        if let Some(body) = self.program.body(id, part) {
            self.node(&signature, &format!("{owner}{piece}"), decl.span, |printer| printer.body(&body));
        }
    }

    fn local(&self, id: LocalId) -> String {
        let local = self.program.local(id);
        format!(" {}: {}", local.name, self.program.show(local.ty))
    }

    fn body(&mut self, body: &Body) {
        for &param in body.receiver.iter().chain(&body.params) {
            self.node("parameter", &self.local(param), self.program.local(param).span, |_| {});
        }
        self.block(&body.block);
    }

    fn block(&mut self, block: &Block) {
        block.stmts.iter().for_each(|stmt| self.stmt(stmt));
    }

    fn named_block(&mut self, name: &str, block: &Block) {
        self.node(name, "", block.span, |printer| printer.block(block));
    }

    fn conditions(&mut self, conditions: &[Condition]) {
        for condition in conditions {
            match condition {
                Condition::Bool(test) => self.expr(test),
                Condition::Match(pattern, value) => self.node("match", "", pattern.span, |printer| {
                    printer.pattern(pattern);
                    printer.expr(value);
                }),
            }
        }
    }

    fn cases(&mut self, name: &str, cases: &[Case]) {
        for case in cases {
            self.node(name, "", case.span, |printer| {
                for (pattern, guard) in &case.labels {
                    printer.pattern(pattern);
                    guard.iter().for_each(|guard| printer.expr(guard));
                }
                printer.named_block("body", &case.body);
            });
        }
    }

    fn stmt(&mut self, stmt: &Stmt) {
        let name = match &stmt.kind {
            StmtKind::Expr(expr) => return self.expr(expr),
            StmtKind::Func(decl) => return self.declaration(*decl, Part::Main),
            StmtKind::Let(..) => "declare",
            StmtKind::Return(_) => "return",
            StmtKind::Fail => "fail",
            StmtKind::Yield(_) => "yield",
            StmtKind::Throw(_) => "throw",
            StmtKind::Break(_) => "break",
            StmtKind::Continue(_) => "continue",
            StmtKind::Fallthrough => "fallthrough",
            StmtKind::Defer(_) => "defer",
            StmtKind::If { .. } => "if",
            StmtKind::Guard { .. } => "guard",
            StmtKind::While { .. } => "while",
            StmtKind::Repeat { .. } => "repeat",
            StmtKind::For(_) => "for",
            StmtKind::Switch { .. } => "switch",
            StmtKind::Do { .. } => "do",
        };
        self.node(name, "", stmt.span, |printer| match &stmt.kind {
            StmtKind::Let(pattern, value) => {
                printer.pattern(pattern);
                value.iter().for_each(|value| printer.expr(value));
            }
            StmtKind::Return(Some(value)) | StmtKind::Yield(value) | StmtKind::Throw(value) => printer.expr(value),
            StmtKind::Defer(body) => printer.block(body),
            StmtKind::If { conditions, then, otherwise, .. } => {
                printer.conditions(conditions);
                printer.named_block("then", then);
                otherwise.iter().for_each(|otherwise| printer.named_block("else", otherwise));
            }
            StmtKind::Guard { conditions, otherwise: body } | StmtKind::While { conditions, body, .. } => {
                printer.conditions(conditions);
                printer.named_block(if name == "guard" { "else" } else { "body" }, body);
            }
            StmtKind::Repeat { body, condition, .. } => {
                printer.named_block("body", body);
                printer.expr(condition);
            }
            StmtKind::For(each) => {
                printer.pattern(&each.pattern);
                [&each.sequence].into_iter().chain(&each.filter).for_each(|expr| printer.expr(expr));
                printer.named_block("body", &each.body);
            }
            StmtKind::Switch { subject, cases, .. } => {
                printer.expr(subject);
                printer.cases("case", cases);
            }
            StmtKind::Do { body, catches, .. } => {
                printer.named_block("body", body);
                printer.cases("catch", catches);
            }
            _ => {}
        });
    }

    fn case_name(&mut self, ty: crate::Ty, index: u32) -> String {
        let case = ty.as_nominal().map(|(id, _)| self.program.cases(id)[index as usize]);
        case.map(|case| format!("case .{}", self.program.decl(case).name)).unwrap_or_default()
    }

    fn pattern(&mut self, pattern: &Pattern) {
        let name = match &pattern.kind {
            PatternKind::Wildcard => "_".to_owned(),
            PatternKind::Bind(local) => format!("bind {}", self.program.local(*local).name),
            PatternKind::Tuple(_) => "tuple".to_owned(),
            PatternKind::Case(index, _) => self.case_name(pattern.ty, *index),
            PatternKind::Bool(value) => value.to_string(),
            PatternKind::Integer(value) => value.to_string(),
            PatternKind::Test(..) => "test".to_owned(),
            PatternKind::Cast(_) => "cast".to_owned(),
        };
        self.node("pattern ", &format!("{name}: {}", self.program.show(pattern.ty)), pattern.span, |printer| {
            match &pattern.kind {
                PatternKind::Tuple(parts) => parts.iter().for_each(|part| printer.pattern(part)),
                PatternKind::Case(_, Some(inner)) | PatternKind::Cast(inner) => printer.pattern(inner),
                PatternKind::Test(_, test) => printer.expr(test),
                _ => {}
            }
        });
    }

    fn reference(&mut self, callee: &DeclRef) -> String {
        let owner = self.program.decl(callee.decl).owner;
        let this = owner.map(|owner| self.program.apply(self.program.declared_type(owner), &callee.subst));
        let generics = self.program.signature(callee.decl).generics.clone();
        let args: Vec<_> =
            generics.iter().filter_map(|&param| callee.subst.get(param)).map(|ty| self.program.show(ty)).collect();
        let args = if args.is_empty() { String::new() } else { format!("<{}>", args.join(", ")) };
        format!(
            "{}{}{args}",
            this.map(|this| format!("{}.", self.program.show(this))).unwrap_or_default(),
            self.program.full_name(callee.decl)
        )
    }

    fn expr(&mut self, expr: &Expr) {
        let (name, children): (String, Vec<&Expr>) = match &expr.kind {
            ExprKind::Literal(Literal::Integer(value)) => (format!("literal {value}"), vec![]),
            ExprKind::Literal(Literal::Float(value)) => (format!("literal {value:?}"), vec![]),
            ExprKind::Literal(Literal::Bool(value)) => (format!("literal {value}"), vec![]),
            ExprKind::Literal(Literal::String(text)) => (format!("literal {:?}", text.as_str()), vec![]),
            ExprKind::Local(local) => (format!("variable {}", self.program.local(*local).name), vec![]),
            ExprKind::LocalProperty { .. } => (format!("variable {}", self.program.sources.text(expr.span)), vec![]),
            ExprKind::Type => ("type".to_owned(), vec![]),
            ExprKind::TypeOf(value) => ("type of".to_owned(), vec![value]),
            ExprKind::Tuple(parts) => ("tuple".to_owned(), parts.iter().collect()),
            ExprKind::TupleElement(tuple, at) => (format!("element {at}"), vec![tuple]),
            ExprKind::Array(elements) => ("array".to_owned(), elements.iter().collect()),
            ExprKind::Case(index, payload) => {
                (self.case_name(expr.ty, *index), payload.as_deref().into_iter().collect())
            }
            ExprKind::Call(call) | ExprKind::Storage(call) | ExprKind::Delegate(call) => {
                let verb = if matches!(expr.kind, ExprKind::Storage(_)) { "access" } else { "call" };
                let receiver = call.receiver.iter().filter(|receiver| !matches!(receiver.kind, ExprKind::Type));
                (format!("{verb} {}", self.reference(&call.callee)), receiver.chain(&call.args).collect())
            }
            ExprKind::Apply(function, args) => ("apply".to_owned(), [&**function].into_iter().chain(args).collect()),
            ExprKind::Closure(closure) => {
                (if closure.is_escaping { "escaping closure" } else { "closure" }.to_owned(), vec![])
            }
            ExprKind::DefaultArgument => ("default argument".to_owned(), vec![]),
            ExprKind::InitialValue(field) => (format!("initial value of {}", self.reference(field)), vec![]),
            ExprKind::InOut(place) => ("inout".to_owned(), vec![place]),
            ExprKind::AddressOf(place) => ("address of".to_owned(), vec![place]),
            ExprKind::Discard => ("_".to_owned(), vec![]),
            ExprKind::Assign(place, value) => ("assign".to_owned(), vec![place, value]),
            ExprKind::Convert(value) => ("convert".to_owned(), vec![value]),
            ExprKind::ConditionalCast(value) => ("as?".to_owned(), vec![value]),
            ExprKind::ForcedCast(value) => ("as!".to_owned(), vec![value]),
            ExprKind::Is(value, ty) => (format!("is {}", self.program.show(*ty)), vec![value]),
            ExprKind::ForceUnwrap(value) => ("force unwrap".to_owned(), vec![value]),
            ExprKind::BindOptional(value) => ("bind optional".to_owned(), vec![value]),
            ExprKind::OptionalChain(value) => ("optional chain".to_owned(), vec![value]),
            ExprKind::If(condition, then, otherwise) => ("choose".to_owned(), vec![condition, then, otherwise]),
            ExprKind::Coalesce(left, right) => ("coalesce".to_owned(), vec![left, right]),
            ExprKind::Try(TryKind::Propagate, value) => ("try".to_owned(), vec![value]),
            ExprKind::Try(TryKind::Optional, value) => ("try?".to_owned(), vec![value]),
            ExprKind::Try(TryKind::Forced, value) => ("try!".to_owned(), vec![value]),
            ExprKind::Block(_) => ("block".to_owned(), vec![]),
            ExprKind::Error => ("error".to_owned(), vec![]),
        };
        self.node(&name, &format!(": {}", self.program.show(expr.ty)), expr.span, |printer| match &expr.kind {
            ExprKind::Closure(closure) => printer.body(&closure.body),
            ExprKind::Block(block) => printer.block(block),
            _ => children.into_iter().for_each(|child| printer.expr(child)),
        });
    }
}
