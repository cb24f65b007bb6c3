//! What to do when no constraint can advance: tries the answers to an open question, in order, and backtracks.

use super::{ranking::Ranked, *};

/// Guesses allowed before an expression is given up on, beyond a few for each constraint.
const PATIENCE: usize = 4000;

enum Guess {
    /// The second type may have holes.
    Equal(Ty, Ty),
    Pick(ConstraintId, Rc<Use>, Ranked),
    /// Leave the question until the others are answered.
    Postpone(ConstraintId),
    OpenClosure(ConstraintId),
}

impl Solver<'_> {
    /// Whether the pending constraints have a solution, which is then in place.
    pub(super) fn search(&mut self, mut cursor: ConstraintId) -> bool {
        loop {
            self.propagate();
            if self.has_failed {
                self.culprit = Some(cursor);
                return false;
            }
            if self.pending.is_empty() {
                return true;
            }
            let Some((id, footing)) = self.next_question(cursor) else {
                cursor = self.pending.first().copied().unwrap_or(cursor);
                let span = self.constraints[cursor.index()].site.span;
                self.fail(|this| this.explain_ambiguity(span));
                continue;
            };
            (cursor, self.current) = (id, Some(id));
            let mut guesses = self.guesses(id, footing);
            let Some(last) = guesses.pop() else {
                let Constraint { kind, site, .. } = &self.constraints[id.index()];
                let (kind, site) = (kind.clone(), site.clone());
                self.fail(|this| this.explain(&kind, &site));
                continue;
            };
            for guess in guesses {
                let (mark, effort) = (self.mark(), self.effort);
                self.take(guess);
                if self.search(cursor) {
                    return true;
                }
                if self.is_hopeless || self.effort > PATIENCE + self.constraints.len() {
                    return false;
                }
                let culprit = self.culprit_before(mark);
                // A guess that led to others also cost searches for questions.
                self.effort += if self.effort > effort + 1 { self.pending.len() / 16 } else { 0 };
                self.rewind(mark);
                self.current = Some(id);
                if culprit.is_some_and(|culprit| !self.are_related(id, culprit)) {
                    self.culprit = culprit;
                    return false;
                }
            }
            self.take(last);
        }
    }

    fn take(&mut self, guess: Guess) {
        self.effort += 1;
        match guess {
            Guess::Equal(ty, other) if self.head(ty) == self.head(other) => self.has_failed = true,
            Guess::Equal(ty, other) => self.assume(ty, other),
            Guess::Pick(id, usage, ranked) => {
                self.is_far_fetched |= ranked.cost & (cost::FUNCTION_CONVERSION - cost::UNLIKELY_LITERAL) != 0;
                self.commit(id, &usage, &ranked.candidate);
            }
            Guess::Postpone(id) => {
                // Literals of one type would each ask the same question.
                let literal_type = |this: &Self, id: ConstraintId| match this.constraints[id.index()].kind {
                    Kind::Literal { ty, .. } | Kind::Collection { ty, .. } => this.unknown(ty),
                    _ => None,
                };
                let mut alike = vec![id];
                if let Some(var) = literal_type(self, id) {
                    alike.extend(
                        self.variables[var.index()]
                            .watchers
                            .iter()
                            .filter(|&&other| literal_type(self, other) == Some(var)),
                    );
                }
                for id in alike {
                    if !std::mem::replace(&mut self.constraints[id.index()].is_postponed, true) {
                        self.trail.push(Undo::Postpone(id));
                    }
                }
            }
            Guess::OpenClosure(id) => {
                if let Kind::ClosureBody { site, shape } = self.constraints[id.index()].kind.clone() {
                    self.complete(id);
                    self.open_closure(id, &site, shape);
                }
            }
        }
    }

    pub(super) fn assume(&mut self, ty: Ty, other: Ty) {
        let span = self.unknown(ty).and_then(|var| self.variables[var.index()].watchers.first());
        let span = span.map_or(Span::NONE, |id| self.constraints[id.index()].site.span);
        let other = self.open_holes(other, span);
        self.equate(ty, other, &Site::new(span, Purpose::Other));
    }

    fn guesses(&mut self, id: ConstraintId, footing: Footing) -> Vec<Guess> {
        let Constraint { kind, is_postponed, .. } = &self.constraints[id.index()];
        let (kind, postpone) = (kind.clone(), (!is_postponed).then_some(Guess::Postpone(id)));
        let equal_to = |ty: Ty, options: Vec<Ty>| options.into_iter().map(move |option| Guess::Equal(ty, option));
        match kind {
            Kind::Use(usage)
                if let Source::Dot(context) = usage.source
                    && let Some(var) = self.unknown(self.unwrapped(context)) =>
            {
                let protocols = self.survey(var).protocols;
                equal_to(self.unwrapped(context), self.types_with_dot_member(protocols, usage.name.name)).collect()
            }
            Kind::Use(usage) => {
                let picks =
                    self.viable_candidates(&usage).into_iter().map(|ranked| Guess::Pick(id, usage.clone(), ranked));
                picks.chain(postpone.filter(|_| footing != Footing::Informed)).collect()
            }
            Kind::Convert { from, to } => match (self.known(from), self.unknown(to)) {
                (None, Some(_)) => [Guess::Equal(from, to)].into_iter().chain(postpone).collect(),
                (None, None) => {
                    let to = self.head(to);
                    let mut options: Vec<Ty> =
                        std::iter::successors(Some(to), |&ty| self.p.wrapped(self.head(ty))).collect();
                    if self.unknown(from).is_none_or(|var| self.survey(var).literal != Some(LiteralKind::Nil)) {
                        options.reverse();
                    }
                    // A literal has a better type than the existential that it goes into.
                    let is_wide = self.unwrapped(to).as_existential().is_some();
                    let (first, last) =
                        if is_wide && footing == Footing::Contextual { (postpone, None) } else { (None, postpone) };
                    first.into_iter().chain(equal_to(from, options)).chain(last).collect()
                }
                (Some(_), _) => {
                    let survey = self.unknown(to).map(|var| self.survey(var)).unwrap_or_default();
                    let mut options = self.supertypes(&survey.lower);
                    if survey.literal == Some(LiteralKind::Nil) {
                        options.retain(|&ty| self.p.wrapped(ty).is_some());
                    }
                    options.extend(
                        survey
                            .upper
                            .iter()
                            .flat_map(|&ty| [self.unwrapped(ty), ty])
                            .filter(|&ty| self.known(ty).is_some()),
                    );
                    options.extend(self.heterogeneous(to));
                    options.dedup();
                    // The arms of a `?:` may have nothing in common but a parameter that is yet to be chosen.
                    let awaits_context = self.unknown(to).is_some_and(|var| self.variables[var.index()].is_flexible);
                    let postpone = postpone.filter(|_| footing != Footing::Informed || awaits_context);
                    equal_to(to, options).chain(postpone).collect()
                }
            },
            Kind::Literal { ty, .. } | Kind::Collection { ty, .. }
                if self.unknown(ty).is_some_and(|var| self.survey(var).has_mixed_literals)
                    && let Some(any) = self.heterogeneous(ty) =>
            {
                [Guess::Equal(ty, any)].into_iter().chain(postpone).collect()
            }
            Kind::Literal { ty, kind } => {
                let survey = self.unknown(ty).map(|var| self.survey(var)).unwrap_or_default();
                let kind = survey.literal.unwrap_or(kind);
                let mut guesses = vec![Guess::Equal(ty, self.p.default_type(kind))];
                guesses.extend(postpone);
                let others: &[&str] = match kind {
                    LiteralKind::Integer => &["Double"],
                    LiteralKind::Scalar | LiteralKind::Character => &["Character"],
                    _ => &[],
                };
                let others = others
                    .iter()
                    .map(|name| self.p.simple_type(name))
                    .collect::<Vec<_>>()
                    .into_iter()
                    .chain(self.heterogeneous(ty))
                    .collect();
                guesses.extend(equal_to(ty, others));
                guesses
            }
            Kind::Collection { ty, key, element } => {
                let is_optional =
                    self.unknown(ty).is_some_and(|var| self.survey(var).literal == Some(LiteralKind::Nil));
                let default = self.default_collection(key, element);
                let default = if is_optional { self.p.optional(default) } else { default };
                [Guess::Equal(ty, default)]
                    .into_iter()
                    .chain(postpone.filter(|_| footing != Footing::Demanded))
                    .chain(self.heterogeneous(ty).map(|any| Guess::Equal(ty, any)))
                    .collect()
            }
            Kind::KeyPath { ty, natural, .. } => {
                let class = Ty::nominal(self.p.library_type("KeyPath"), [hole(), hole()]);
                [Guess::Equal(ty, natural.unwrap_or(class))].into_iter().chain(postpone).collect()
            }
            Kind::MaybeUnwrap { optional, result } => {
                equal_to(result, [optional].into_iter().chain(self.p.wrapped(optional)).collect()).collect()
            }
            Kind::Unwrap { optional, wrapped } => vec![Guess::Equal(optional, self.p.optional(wrapped))],
            Kind::Flatten { inner, result } => {
                let optional = self
                    .known(result)
                    .into_iter()
                    .flat_map(|result| self.p.wrapped(result).into_iter().chain([result]));
                equal_to(inner, optional.collect()).chain(postpone).collect()
            }
            Kind::Subclass { ty, class: other } | Kind::Fallback { ty, fallback: other } => {
                vec![Guess::Equal(ty, other)]
            }
            Kind::PointerArgument(arg, pointer) => vec![Guess::Equal(arg.ty, pointer)],
            Kind::ClosureBody { .. } => {
                [Guess::OpenClosure(id)].into_iter().chain(postpone.filter(|_| footing != Footing::Informed)).collect()
            }
            Kind::Conforms { .. } | Kind::Associated { .. } | Kind::DotResult { .. } | Kind::ClosureShape(_) => {
                Vec::new()
            }
        }
    }

    fn viable_candidates(&mut self, usage: &Use) -> Vec<Ranked> {
        let candidates = self.candidates(usage);
        let sole_member = self.sole_member(&candidates).filter(|_| !usage.is_operator());
        let mut ranked = self.rank(usage, candidates);
        if let Some(candidate) = sole_member.filter(|_| ranked.is_empty()) {
            // It will fail, with a more exact complaint than that no overload fits.
            return vec![Ranked { candidate, cost: 0, result: usage.result, is_homogeneous: false }];
        }
        if let (true, Source::Operator { .. }) = (ranked.is_empty(), &usage.source) {
            // Both operands may need converting, as `Dog?` and `Animal` do.
            let generic = self
                .operands(usage)
                .into_iter()
                .filter_map(|ty| self.known(ty))
                .filter(|ty| ty.as_nominal().is_some_and(|n| !n.1.is_empty()));
            let holders: Vec<_> = generic.map(|ty| ty.map_children(|_| hole())).collect();
            let candidates = self.operator_candidates(usage, &[], &holders);
            ranked = self.rank(usage, candidates);
        }
        if let [best, rival, ..] = &ranked[..]
            && self.is_toss_up(usage, best, rival)
        {
            let places = [best, rival].map(|ranked| self.p.decl(ranked.candidate.decl).span);
            self.fail(|_| {
                let error = Diagnostic::error(usage.name.span, format!("ambiguous use of '{}'", usage.name.name));
                error
                    .with_label(places[0], "it could be this")
                    .with_label(places[1], "or this")
                    .with_help("say which with a type annotation or 'as'")
            });
            return Vec::new();
        }
        ranked
    }

    /// A type's own method, if its only rivals are the protocols' defaults for it.
    fn sole_member(&self, candidates: &[Candidate]) -> Option<Candidate> {
        let mut own = candidates
            .iter()
            .filter(|candidate| self.p.decl(candidate.decl).owner.is_none_or(|owner| !self.p.is_protocol(owner)));
        own.next()
            .filter(|only| own.next().is_none() && matches!(self.p.decl(only.decl).kind, crate::DeclKind::Func))
            .cloned()
    }

    /// A use whose generic arguments nothing has settled.
    pub(super) fn unsolved_generic(&self) -> Option<(Span, crate::GenericParam)> {
        self.constraints.iter().find_map(|constraint| {
            let Outcome::Choice(choice) = &constraint.outcome else { return None };
            let Picked::Decl { subst, .. } = &choice.picked else { return None };
            let (param, _) = subst.iter().find(|&(_, ty)| constraint.is_done && self.resolve(ty).has_vars())?;
            Some((constraint.site.span, param))
        })
    }
}
