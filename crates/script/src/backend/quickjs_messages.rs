//! The two loops over a conversation that `runtime-js/src/messages.ts` leaves to the host.
//!
//! Interpreted, they were most of what a hook costs with a long conversation, and the V8 API is no faster.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::mem::ManuallyDrop;

use deno_core::v8;

use super::handles::{JS_NewStringLen, JsValue, context_of, into_handle};
use crate::given::Given;

const INTEGER_TAG: i64 = 0;
const UNDEFINED_TAG: i64 = 3;
const OBJECT_TAG: i64 = -1;
/// Configurable, writable and enumerable.
const ORDINARY: c_int = 7;

/// The other keys that mean something to the host.
const OTHER_KEYS: [&CStr; 6] =
    [c"name", c"tool_calls", c"tool_call_id", c"toolCalls", c"reasoning_content", c"refusal"];

unsafe extern "C" {
    fn JS_NewAtom(context: *mut c_void, name: *const c_char) -> u32;
    fn JS_FreeAtom(context: *mut c_void, atom: u32);
    fn JS_NewObject(context: *mut c_void) -> JsValue;
    fn JS_NewArrayFrom(context: *mut c_void, count: c_int, values: *const JsValue) -> JsValue;
    fn JS_DefinePropertyValue(context: *mut c_void, on: JsValue, key: u32, value: JsValue, flags: c_int) -> c_int;
    fn JS_DefinePropertyValueUint32(context: *mut c_void, on: JsValue, at: u32, value: JsValue, flags: c_int) -> c_int;
    fn JS_GetProperty(context: *mut c_void, of: JsValue, key: u32) -> JsValue;
    fn JS_GetPropertyUint32(context: *mut c_void, of: JsValue, at: u32) -> JsValue;
    fn JS_GetException(context: *mut c_void) -> JsValue;
    fn JS_DupValue(context: *mut c_void, value: JsValue) -> JsValue;
    fn JS_FreeValue(context: *mut c_void, value: JsValue);
}

/// One reference to a value. The context outlives it, since neither leaves the op that makes it.
struct Owned(*mut c_void, JsValue);

struct Atom(*mut c_void, u32);

// SAFETY, for every block in this file: the context is alive and this is its thread, each value that is read is held by an
// `Owned` or by a handle, and each that the engine takes over is given with `Owned::give`.
impl Owned {
    /// `None` if the engine has thrown. That is forgotten: a stop still holds, and a getter's error comes again.
    fn new(context: *mut c_void, value: JsValue) -> Option<Self> {
        let made = value.checked().map(|value| Self(context, value));
        made.or_else(|| forget_exception(context))
    }

    fn string(context: *mut c_void, text: &str) -> Option<Self> {
        Self::new(context, unsafe { JS_NewStringLen(context, text.as_ptr(), text.len()) })
    }

    fn array(context: *mut c_void, items: Vec<Self>) -> Option<Self> {
        let count = c_int::try_from(items.len()).ok()?;
        let values = Vec::from_iter(items.into_iter().map(Self::give));
        Self::new(context, unsafe { JS_NewArrayFrom(context, count, values.as_ptr()) })
    }

    fn of_handle(context: *mut c_void, handle: v8::Local<v8::Value>) -> Self {
        Self(context, unsafe { JS_DupValue(context, *std::ptr::from_ref::<v8::Value>(&handle).cast()) })
    }

    fn get(&self, key: &Atom) -> Option<Self> {
        Self::new(self.0, unsafe { JS_GetProperty(self.0, self.1, key.1) })
    }

    fn item(&self, at: u32) -> Option<Self> {
        Self::new(self.0, unsafe { JS_GetPropertyUint32(self.0, self.1, at) })
    }

    fn define(&self, key: &Atom, value: &Self) -> Option<()> {
        let defined = unsafe { JS_DefinePropertyValue(self.0, self.1, key.1, value.clone().give(), ORDINARY) };
        if defined < 0 { forget_exception(self.0) } else { Some(()) }
    }

    fn set_item(&self, at: u32, number: u32) -> Option<()> {
        let number = JsValue { pointer: std::ptr::without_provenance_mut(number as usize), tag: INTEGER_TAG };
        let defined = unsafe { JS_DefinePropertyValueUint32(self.0, self.1, at, number, ORDINARY) };
        if defined < 0 { forget_exception(self.0) } else { Some(()) }
    }

    /// For objects and strings. An equal string in another place is not the same.
    fn is_same(&self, other: &Self) -> bool {
        self.1.tag < 0 && (self.1.tag, self.1.pointer) == (other.1.tag, other.1.pointer)
    }

    fn give(self) -> JsValue {
        ManuallyDrop::new(self).1
    }
}

impl Clone for Owned {
    fn clone(&self) -> Self {
        Self(self.0, unsafe { JS_DupValue(self.0, self.1) })
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        // Only values with a negative tag are counted.
        if self.1.tag < 0 {
            unsafe { JS_FreeValue(self.0, self.1) };
        }
    }
}

impl Atom {
    fn new(context: *mut c_void, name: &CStr) -> Option<Self> {
        let atom = unsafe { JS_NewAtom(context, name.as_ptr()) };
        if atom == 0 { forget_exception(context) } else { Some(Self(context, atom)) }
    }
}

impl Drop for Atom {
    fn drop(&mut self) {
        unsafe { JS_FreeAtom(self.0, self.1) };
    }
}

fn forget_exception<T>(context: *mut c_void) -> Option<T> {
    drop(Owned(context, unsafe { JS_GetException(context) }));
    None
}

/// What `op_messages` gives. `None` if the heap is full.
pub fn new_messages<'s>(scope: &mut v8::PinScope<'s, '_>, given: &[Given<'_>]) -> Option<v8::Local<'s, v8::Value>> {
    let context = context_of(scope);
    let (role_key, content_key) = (Atom::new(context, c"role")?, Atom::new(context, c"content")?);
    let (mut messages, mut originals) = (Vec::with_capacity(given.len()), Vec::with_capacity(given.len() * 2));
    let mut roles: Vec<(&str, Owned)> = Vec::new();
    for Given { role, text } in given {
        if !roles.iter().any(|(known, _)| known == role) {
            roles.push((role, Owned::string(context, role)?));
        }
        let (name, text) = (&roles.iter().find(|(known, _)| known == role)?.1, Owned::string(context, text)?);
        let message = Owned::new(context, unsafe { JS_NewObject(context) })?;
        message.define(&role_key, name)?;
        message.define(&content_key, &text)?;
        messages.push(message);
        originals.extend([name.clone(), text]);
    }
    let lists = [messages.clone(), messages, originals].into_iter().map(|items| Owned::array(context, items));
    let all = Owned::array(context, lists.collect::<Option<_>>()?)?;
    Some(unsafe { into_handle(scope, all.give()) })
}

/// What `op_pack` does. It may run a script's getters.
pub fn pack_untouched(scope: &mut v8::PinScope, lists: [v8::Local<v8::Value>; 3], at: u32, index: u32) -> u32 {
    let context = context_of(scope);
    let [packed, objects, originals] = lists.map(|list| Owned::of_handle(context, list));
    let atoms = |names: &[&CStr]| names.iter().map(|name| Atom::new(context, name)).collect::<Option<Vec<_>>>();
    let Some((own_keys, other_keys)) = atoms(&[c"role", c"content"]).zip(atoms(&OTHER_KEYS)) else { return 0 };
    let pack = |at: u32, index: u32| {
        let message = packed.item(at).filter(|message| message.1.tag == OBJECT_TAG)?;
        objects.item(index).filter(|given| given.is_same(&message))?;
        for (key, place) in own_keys.iter().zip(index * 2..) {
            message.get(key)?.is_same(&originals.item(place)?).then_some(())?;
        }
        other_keys.iter().try_for_each(|key| (message.get(key)?.1.tag == UNDEFINED_TAG).then_some(()))?;
        packed.set_item(at, index)
    };
    (at..).zip(index..).map_while(|(at, index)| pack(at, index)).count() as u32
}
