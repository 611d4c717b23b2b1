//! Follows the project's types through a library's wrappers and collections.

use std::rc::Rc;

use super::value::{OPAQUE, Value};
use super::{Linker, Source};
use crate::facts::List;
use crate::languages::{Callback, Shape, Yield};
use crate::name::Name;

impl<'w> Linker<'w> {
    pub(super) fn library_member(&self, library: &Value<'w>, name: Name) -> Value<'w> {
        match library {
            Value::Library(OPAQUE, None) => Value::OPAQUE,
            Value::Library(owner, _)
                if self.rules.library.functions.get(owner.with(name)).is_some() =>
            {
                Value::Library(owner.with(name), None)
            }
            Value::Library(_, None) => Value::Library(name, None),
            Value::Tuple(items) => match (0..items.len().min(10))
                .find(|position| Name::of(&position.to_string()) == name)
            {
                Some(position) => items.get(position).cloned().unwrap_or_default(),
                None => Value::LibraryMethod(Rc::new(library.clone()), name),
            },
            _ => Value::LibraryMethod(Rc::new(library.clone()), name),
        }
    }

    pub(super) fn library_call(
        &mut self,
        name: Name,
        types: &[Value<'w>],
        source: &'w Source,
        arguments: List,
    ) -> Value<'w> {
        let Some(meaning) = self.rules.library.functions.get(name) else { return Value::OPAQUE };
        if let (Yield::Instance, Some(named)) = (meaning, types.first()) {
            return named.clone();
        }
        let arguments = self.evaluate_all(source, arguments);
        let (subject, rest) = arguments.split_first().unwrap_or((&Value::Unknown, &[]));
        self.yielded(meaning, subject, rest)
    }

    pub(super) fn library_method_call(
        &mut self,
        receiver: &Value<'w>,
        name: Name,
        source: &'w Source,
        arguments: List,
    ) -> Value<'w> {
        let Some(meaning) = self.rules.library.methods.get(name) else { return Value::OPAQUE };
        let needs_arguments = matches!(
            meaning,
            Yield::Mapped | Yield::FlatMapped | Yield::Zipped | Yield::LastArgument
        );
        let arguments =
            if needs_arguments { self.evaluate_all(source, arguments) } else { Vec::new() };
        match (meaning, receiver) {
            (Yield::Same, _) => receiver.clone(),
            (_, Value::Function(_)) => self.result_of(receiver),
            (Yield::Instance, _) => Value::array_of(self.element(receiver)),
            _ => self.yielded(meaning, receiver, &arguments),
        }
    }

    fn yielded(&mut self, meaning: Yield, subject: &Value<'w>, rest: &[Value<'w>]) -> Value<'w> {
        let pair = |first, second| Value::Tuple(Rc::new([first, second]));
        match meaning {
            Yield::Same => subject.clone(),
            Yield::Item => self.item(subject),
            Yield::Items => Value::array_of(self.item(subject)),
            Yield::Element => self.element(subject),
            Yield::Elements => Value::array_of(self.element(subject)),
            Yield::Keys => Value::array_of(self.nth(subject, 0)),
            Yield::Entries => Value::array_of(pair(self.nth(subject, 0), self.item(subject))),
            Yield::Enumerated => Value::array_of(pair(Value::OPAQUE, self.element(subject))),
            Yield::Zipped => Value::array_of(Value::Tuple(
                std::iter::once(subject).chain(rest).map(|it| self.element(it)).collect(),
            )),
            Yield::Mapped => Value::array_of(
                rest.last().map(|callback| self.result_of(callback)).unwrap_or_default(),
            ),
            Yield::FlatMapped => {
                rest.last().map(|callback| self.result_of(callback)).unwrap_or_default()
            }
            Yield::Wrapped => Value::array_of(subject.clone()),
            Yield::Instance => self.instance_of(subject),
            Yield::LastArgument => rest.last().unwrap_or(subject).clone(),
            Yield::Empty => Value::array_of(Value::Unknown),
        }
    }

    pub(super) fn library_callback_parameter(
        &mut self,
        receiver: &Value<'w>,
        method: Name,
        index: usize,
    ) -> Option<Value<'w>> {
        match (self.rules.library.callbacks.get(method)?, index) {
            (Callback::First, 0) | (Callback::Second, 1) | (Callback::Both, 0 | 1) => {
                Some(self.element(receiver))
            }
            _ => None,
        }
    }

    /// What a loop over the value yields.
    pub(super) fn element(&mut self, collection: &Value<'w>) -> Value<'w> {
        self.content(collection, self.rules.iterators, |linker, map| {
            let key = map.first().cloned().unwrap_or_default();
            if linker.rules.maps_yield_keys { key } else { Value::Tuple(map.into()) }
        })
    }

    /// What a subscript on the value gives.
    pub(super) fn item(&mut self, collection: &Value<'w>) -> Value<'w> {
        let operator = self.member_value(collection, self.rules.index_operator);
        if operator.is_known() {
            return self.result_of(&operator);
        }
        self.content(collection, &[], |_, map| map.last().cloned().unwrap_or_default())
    }

    fn content(
        &mut self,
        collection: &Value<'w>,
        iterators: &[Name],
        of_map: fn(&Self, &[Value<'w>]) -> Value<'w>,
    ) -> Value<'w> {
        let found = self.deeper(|linker| match collection.concrete() {
            Value::Library(_, None) => Some(Value::OPAQUE),
            Value::Library(name, Some(types))
                if linker.rules.library.shape(*name) == Some(Shape::Map) =>
            {
                Some(of_map(linker, types))
            }
            Value::Library(_, Some(types)) => types.first().cloned(),
            Value::Tuple(items) => Some(Value::union(items.iter().cloned())),
            Value::Union(options) => Some(Value::union(
                options.iter().map(|it| linker.content(it, iterators, of_map)).collect::<Vec<_>>(),
            )),
            instance @ Value::Instance(class, _) => {
                let mut methods = iterators.iter().map(|name| linker.member_value(instance, *name));
                let iterator =
                    methods.find(Value::is_known).map(|method| linker.result_of(&method));
                let other = iterator.filter(
                    |it| !matches!(it.concrete(), Value::Instance(same, _) if same == class),
                );
                let inner = other.or_else(|| {
                    linker
                        .library_bases(instance)
                        .into_iter()
                        .find(|base| !base.type_arguments().is_empty())
                })?;
                Some(linker.content(&inner, iterators, of_map))
            }
            _ => None,
        });
        found.unwrap_or_default()
    }

    pub(super) fn nth(&mut self, value: &Value<'w>, position: usize) -> Value<'w> {
        match value.concrete() {
            Value::Library(Name::ARRAY, _) | Value::Library(_, None) | Value::Instance(..) => {
                self.element(value)
            }
            Value::Union(options) => {
                let picked = options
                    .iter()
                    .filter_map(|option| self.deeper(|linker| Some(linker.nth(option, position))));
                Value::union(picked.collect::<Vec<_>>())
            }
            other => other.type_arguments().get(position).cloned().unwrap_or_default(),
        }
    }

    pub(super) fn awaited(&self, value: Value<'w>) -> Value<'w> {
        let inner = |option: &Value<'w>| match option.concrete() {
            Value::Library(name, Some(types))
                if self.rules.library.shape(*name) == Some(Shape::Awaitable) =>
            {
                types.last().cloned().unwrap_or_default()
            }
            _ => option.clone(),
        };
        Value::union(value.alternatives().iter().map(inner))
    }

    /// What `with` binds: the result of the entry method, or what a generator yields.
    pub(super) fn entered(&mut self, manager: Value<'w>) -> Value<'w> {
        if matches!(manager.concrete(), Value::Library(..)) {
            return self.element(&manager);
        }
        let methods = [Name::of("__enter__"), Name::of("__aenter__")]
            .map(|name| self.member_value(&manager, name));
        methods.iter().map(|method| self.result_of(method)).find(Value::is_known).unwrap_or(manager)
    }
}
