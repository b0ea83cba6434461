//! What is asked of QuickJS itself, where the way through the V8 API is slow or unsure, and `v8x` handles for its values.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::sync::OnceLock;

use deno_core::v8;

const EXCEPTION_TAG: i64 = 6;
const EVAL_COMPILE_ONLY: c_int = 1 << 5;
/// For reading and for writing.
const AS_BYTECODE: c_int = 1;

/// What a `v8x` handle points at. Its scope frees the value.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct JsValue {
    pub pointer: *mut c_void,
    pub tag: i64,
}

impl JsValue {
    /// `None` if the engine has thrown.
    pub fn checked(self) -> Option<Self> {
        (self.tag != EXCEPTION_TAG).then_some(self)
    }
}

unsafe extern "C" {
    pub fn JS_NewStringLen(context: *mut c_void, text: *const u8, length: usize) -> JsValue;
    fn JS_ToCStringLen2(context: *mut c_void, length: *mut usize, value: JsValue, as_cesu8: bool) -> *const c_char;
    fn JS_Eval(context: *mut c_void, code: *const u8, length: usize, name: *const c_char, flags: c_int) -> JsValue;
    fn JS_EvalFunction(context: *mut c_void, compiled: JsValue) -> JsValue;
    fn JS_WriteObject(context: *mut c_void, length: *mut usize, value: JsValue, flags: c_int) -> *mut u8;
    fn JS_ReadObject(context: *mut c_void, bytes: *const u8, length: usize, flags: c_int) -> JsValue;
    fn JS_GetScriptOrModuleName(context: *mut c_void, depth: c_int) -> u32;
    fn JS_AtomToCStringLen(context: *mut c_void, length: *mut usize, atom: u32) -> *const c_char;
    fn JS_FreeAtom(context: *mut c_void, atom: u32);
    fn JS_FreeCString(context: *mut c_void, text: *const c_char);
    fn js_free(context: *mut c_void, memory: *mut c_void);
}

pub fn context_of(scope: &v8::PinScope) -> *mut c_void {
    let context: *const v8::Context = &*scope.get_current_context();
    // SAFETY: a context's handle is a `JsValue` like any other, whose pointer is the `JSContext`.
    unsafe { (*context.cast::<JsValue>()).pointer }
}

/// `None` if the heap is full. `v8::String::new` would first check the UTF-8 again, a byte at a time, which was a
/// fifth of the work for a long prompt.
pub fn new_string<'s>(scope: &v8::PinScope<'s, '_>, text: &str) -> Option<v8::Local<'s, v8::Value>> {
    // SAFETY: the context is alive, and the new string is ours to give away.
    unsafe { Some(into_handle(scope, JS_NewStringLen(context_of(scope), text.as_ptr(), text.len()).checked()?)) }
}

/// Lends the text of a string, which is empty if the heap is full. The V8 API would convert it to UTF-16 and back.
pub fn with_text<T>(scope: &v8::PinScope, string: v8::Local<v8::String>, read: impl FnOnce(&str) -> T) -> T {
    let (context, mut length) = (context_of(scope), 0);
    // SAFETY: the context is alive, and the engine gives that many bytes, which are ours to free.
    unsafe {
        let text = JS_ToCStringLen2(context, &mut length, *std::ptr::from_ref::<v8::String>(&string).cast(), false);
        if text.is_null() {
            return read("");
        }
        let bytes = std::slice::from_raw_parts(text.cast::<u8>(), length);
        let result =
            read(&simdutf8::basic::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Into::into));
        JS_FreeCString(context, text);
        result
    }
}

/// The value of a script, unless it throws. Through the V8 API it would be parsed twice, and its text kept for ever.
/// With `bytecode`, only the first isolate parses it at all.
pub fn evaluate_quickly<'s>(
    scope: &v8::PinScope<'s, '_>,
    name: &str,
    code: &str,
    bytecode: Option<&OnceLock<Box<[u8]>>>,
) -> Option<v8::Local<'s, v8::Value>> {
    let context = context_of(scope);
    // SAFETY: the context is alive. The bytes were written by this very engine, and the code ends with the NUL that
    // the parser needs. `JS_EvalFunction` takes over the compiled value, and its result is ours to give away.
    unsafe {
        let compiled = if let Some(bytes) = bytecode.and_then(OnceLock::get) {
            JS_ReadObject(context, bytes.as_ptr(), bytes.len(), AS_BYTECODE).checked()?
        } else {
            let (name, terminated) = (CString::new(name).ok()?, [code, "\0"].concat());
            let compiled = JS_Eval(context, terminated.as_ptr(), code.len(), name.as_ptr(), EVAL_COMPILE_ONLY);
            let compiled = compiled.checked()?;
            if let Some(bytecode) = bytecode {
                save(context, compiled, bytecode);
            }
            compiled
        };
        Some(into_handle(scope, JS_EvalFunction(context, compiled).checked()?))
    }
}

/// `None` for native code, and past the end of the stack. The V8 API would make an `Error`, whose stack scripts can change.
pub fn file_of_frame(scope: &mut v8::PinScope, depth: u8) -> Option<String> {
    let context = context_of(scope);
    // SAFETY: the context is alive, and the atom and the text are ours to free.
    unsafe {
        let atom = Some(JS_GetScriptOrModuleName(context, depth.into())).filter(|atom| *atom != 0)?;
        let text = JS_AtomToCStringLen(context, std::ptr::null_mut(), atom);
        let file = (!text.is_null()).then(|| CStr::from_ptr(text).to_string_lossy().into_owned());
        JS_FreeCString(context, text);
        JS_FreeAtom(context, atom);
        file
    }
}

/// # Safety
///
/// `compiled` must be bytecode of that context.
unsafe fn save(context: *mut c_void, compiled: JsValue, into: &OnceLock<Box<[u8]>>) {
    let mut length = 0;
    // SAFETY: the engine gives that many bytes, or null if the heap is full.
    unsafe {
        let bytes = JS_WriteObject(context, &mut length, compiled, AS_BYTECODE);
        if !bytes.is_null() {
            into.get_or_init(|| std::slice::from_raw_parts(bytes, length).into());
            js_free(context, bytes.cast());
        }
    }
}

/// # Safety
///
/// The caller must own `value`, which the scope will free.
pub unsafe fn into_handle<'s>(scope: &v8::PinScope<'s, '_>, value: JsValue) -> v8::Local<'s, v8::Value> {
    let handle: v8::Local<v8::Value> = v8::Number::new(scope, 0.5).into();
    // SAFETY: the handle is a fresh heap slot that holds a number, which owns nothing, so it can take the value.
    unsafe { std::mem::transmute::<v8::Local<v8::Value>, *mut JsValue>(handle).write(value) };
    handle
}
