//! Constraints between arguments and the parameters that they were matched with.

use super::*;
use crate::ParamTy;

impl Program {
    /// The type of what a caller writes: one element for a variadic parameter, and the result for an autoclosure.
    pub(crate) fn argument_type(&self, param: ParamTy) -> Ty {
        let result = param.ty.as_function().filter(|_| param.is_autoclosure).map(|function| function.result);
        result.or(self.element_of_array(param.ty).filter(|_| param.is_variadic)).unwrap_or(param.ty)
    }
}

impl Solver<'_> {
    pub(super) fn pass_arguments(&mut self, usage: &Use, params: &[ParamTy], sources: &[ArgSource]) {
        let args = usage.arguments();
        for (param, source) in params.iter().zip(sources) {
            match source {
                ArgSource::Default => {}
                ArgSource::Given(at) => self.pass_argument(&args[*at].node, *param, usage.is_operator()),
                ArgSource::Variadic(range) => {
                    let element = self.p.argument_type(*param);
                    args[range.clone()]
                        .iter()
                        .for_each(|arg| self.pass_argument(&arg.node, ParamTy::plain(element), false));
                }
            }
        }
    }

    pub(super) fn pass_argument(&mut self, arg: &Node, param: ParamTy, is_operand: bool) {
        let site = Rc::new(Site { span: arg.span, purpose: Purpose::Argument, conversion: Some((arg.ty, param.ty)) });
        if param.is_inout {
            if arg.form != Form::InOut && !is_operand {
                self.fail(|_| {
                    Diagnostic::error(arg.span, "passing a value to an inout parameter requires '&'")
                        .with_help("write '&' before it")
                });
            }
            self.equate(arg.ty, param.ty, &site);
        } else if self.pointer_mutability(param.ty).is_some()
            && self.unknown(arg.ty).is_some()
            && arg.literal_kind().is_none()
        {
            self.add(Kind::PointerArgument(arg.clone(), param.ty), &site);
        } else if let Some(pointee) = self.pointer_conversion(arg, param.ty) {
            self.charge(cost::SLIGHT);
            pointee.into_iter().for_each(|(from, to)| self.equate(from, to, &site));
        } else if arg.form == Form::InOut {
            self.fail_at(arg.span, |this| {
                format!("'&' is used with a parameter of type '{}', which is not inout", this.show(param.ty))
            });
        } else {
            self.convert(arg.ty, self.p.argument_type(param), arg.span, Purpose::Argument);
        }
    }

    /// Whether a pointer type, optional or not, can write.
    pub fn pointer_mutability(&self, ty: Ty) -> Option<bool> {
        let nominal = &self.p.nominals[self.unwrapped(ty).as_nominal()?.0].nominal;
        match nominal.name.as_str() {
            "UnsafeMutablePointer" | "UnsafeMutableRawPointer" if !nominal.span.is_user() => Some(true),
            "UnsafePointer" | "UnsafeRawPointer" if !nominal.span.is_user() => Some(false),
            _ => None,
        }
    }

    /// If a place, array or string is being given as a pointer: the types that must then agree.
    pub fn pointer_conversion(&mut self, arg: &Node, wanted: Ty) -> Option<Option<(Ty, Ty)>> {
        let (is_mutable, (_, args)) = (self.pointer_mutability(wanted)?, self.unwrapped(wanted).as_nominal()?);
        let given = self.head(arg.ty);
        let is_text = matches!(arg.form, Form::Literal(kind) if kind.is_text());
        let pointee = match self.p.element_of_array(given) {
            Some(element) if arg.form == Form::InOut || !is_mutable => element,
            _ if arg.form == Form::InOut => given,
            _ if let Some(given_is_mutable) = self.pointer_mutability(given) => {
                let (given, wanted) = (self.unwrapped(given).as_nominal()?, self.unwrapped(wanted).as_nominal()?);
                let widens =
                    given.0 != wanted.0 && (given_is_mutable || !is_mutable) && given.1.len() >= wanted.1.len();
                return widens.then(|| given.1.first().copied().zip(wanted.1.first().copied()));
            }
            _ if !is_mutable && (is_text || given == self.p.simple_type("String")) => return Some(None),
            _ => return None,
        };
        Some(args.first().map(|&wanted| (pointee, wanted)))
    }
}
