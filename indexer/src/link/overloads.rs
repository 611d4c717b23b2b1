//! Chooses among the functions of one name by the arguments of a call.

use super::value::{Callable, DeclRef, OPAQUE, Overload, Value};
use super::{Linker, Source};
use crate::facts::List;
use crate::languages::Shape;

/// How well an argument suits a parameter. Zero is no evidence either way.
type Fit = i32;

const SAME_TYPE: Fit = 8;
const SUBTYPE: Fit = 6;
const PLAUSIBLE: Fit = 1;
const DOUBTFUL: Fit = -2;
const IMPOSSIBLE: Fit = -100;

impl<'w> Linker<'w> {
    pub(super) fn select(
        &mut self,
        callable: &Callable<'w>,
        source: &'w Source,
        arguments: List,
    ) -> Option<Overload<'w>> {
        if let [only] = callable.overloads.as_slice() {
            return Some(only.clone());
        }
        let mut candidates = accepting(callable, source.bindings.list(arguments).len());
        // Where signatures describe one implementation, a caller sees only the signatures.
        if !self.rules.overloads && candidates.iter().any(|it| is_bodiless(it.decl)) {
            candidates.retain(|it| is_bodiless(it.decl));
        }
        if candidates.len() <= 1 {
            return candidates.pop().or(callable.overloads.first()).cloned();
        }
        let given: Vec<_> =
            callable.receiver.iter().cloned().chain(self.evaluate_all(source, arguments)).collect();
        // Reversed, since the last of equals wins and the nearest should.
        candidates
            .into_iter()
            .take(32)
            .rev()
            .max_by_key(|overload| self.overload_fit(overload, &given))
            .cloned()
    }

    /// The function that runs when `chosen` is called.
    pub(super) fn implementation(
        &self,
        callable: &Callable<'w>,
        chosen: DeclRef<'w>,
    ) -> DeclRef<'w> {
        let bodies = callable.overloads.iter().map(|it| it.decl).filter(|it| !is_bodiless(*it));
        let body = (!self.rules.overloads && is_bodiless(chosen))
            .then_some(bodies)
            .and_then(|mut bodies| bodies.next());
        body.unwrap_or(chosen)
    }

    pub(super) fn receiver_fit(&mut self, method: DeclRef<'w>, receiver: &Value<'w>) -> Fit {
        let first = method
            .decl
            .function()
            .and_then(|it| method.source.bindings.list(it.parameters).first());
        let parameter = first.map(|first| self.evaluate(method.source, *first)).unwrap_or_default();
        match (self.fit(&parameter, receiver), parameter.concrete(), receiver) {
            // Which library types derive from which is not known.
            (DOUBTFUL, Value::Library(..), Value::Library(..)) => 0,
            (fit, ..) => fit,
        }
    }

    fn overload_fit(&mut self, overload: &Overload<'w>, given: &[Value<'w>]) -> Fit {
        let parameters = self.parameters(overload);
        let is_variadic = overload.decl.decl.function().is_some_and(|function| function.variadic);
        let fits =
            parameters.iter().zip(given).map(|(parameter, argument)| self.fit(parameter, argument));
        fits.sum::<Fit>() - Fit::from(is_variadic)
    }

    fn fit(&mut self, parameter: &Value<'w>, argument: &Value<'w>) -> Fit {
        let is_callable = |name| self.rules.library.shape(name) == Some(Shape::Callable);
        match (parameter.concrete(), argument.concrete()) {
            (Value::Union(options), _) => {
                let fits = options
                    .iter()
                    .filter_map(|option| self.deeper(|linker| Some(linker.fit(option, argument))));
                fits.max().unwrap_or_default()
            }
            (
                _,
                Value::Unknown
                | Value::Guess(_)
                | Value::Nothing
                | Value::Union(_)
                | Value::LibraryMethod(..),
            ) => 0,
            (Value::Unknown, _) => PLAUSIBLE,
            (Value::Instance(wanted, _), Value::Instance(given, _)) if wanted == given => SAME_TYPE,
            (Value::Instance(wanted, _), Value::Instance(given, _)) => {
                match self.hierarchy(*given).parts.iter().position(|part| part.class == *wanted) {
                    Some(distance) => SUBTYPE - Fit::try_from(distance.min(4)).unwrap_or_default(),
                    // A type that merely has the right members may do.
                    None if self.rules.dynamic => 0,
                    None => IMPOSSIBLE,
                }
            }
            (Value::Instance(wanted, _), Value::Class(given, _)) if wanted == given => SUBTYPE,
            (Value::Instance(..), Value::Function(_)) => PLAUSIBLE,
            (Value::Instance(..), Value::Library(OPAQUE, _)) => DOUBTFUL,
            (Value::Instance(..), Value::Library(..)) => IMPOSSIBLE,
            (Value::Library(wanted, _), Value::Function(_)) => {
                if is_callable(*wanted) {
                    SUBTYPE
                } else {
                    DOUBTFUL
                }
            }
            (Value::Library(..), Value::Library(OPAQUE, _)) => PLAUSIBLE,
            (Value::Library(wanted, _), Value::Library(given, _)) => {
                if wanted == given {
                    SAME_TYPE
                } else {
                    DOUBTFUL
                }
            }
            (Value::Library(wanted, _), instance @ Value::Instance(..)) => {
                let derives = self
                    .library_bases(instance)
                    .iter()
                    .any(|base| matches!(base, Value::Library(name, _) if name == wanted));
                if derives { SUBTYPE } else { DOUBTFUL }
            }
            _ => 0,
        }
    }
}

/// The overloads that take `count` arguments.
pub(super) fn accepting<'c, 'w>(callable: &'c Callable<'w>, count: usize) -> Vec<&'c Overload<'w>> {
    let count = count + usize::from(callable.receiver.is_some());
    callable.overloads.iter().filter(|overload| accepts(overload.decl, count)).collect()
}

pub(super) fn accepts(function: DeclRef, count: usize) -> bool {
    function.decl.function().is_some_and(|it| {
        it.required as usize <= count
            && (it.variadic || count <= function.source.bindings.list(it.parameters).len())
    })
}

pub(super) fn is_bodiless(function: DeclRef) -> bool {
    function.decl.function().is_some_and(|function| function.bodiless)
}
