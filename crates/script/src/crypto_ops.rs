//! The way from a script to `yao-crypto`. `runtime-js/src/crypto/native.ts` is the script side.
//!
//! Nothing is kept here: a key lives in its script, and comes with each request.

use std::panic::catch_unwind;

use deno_core::{op2, v8};
use serde::Deserialize;
use serde_json::json;
use yao_crypto::{Base64, Error, Format, Hash, Jwk, Key, KeyKind, Result, Scheme, aes, derive, oaep};

use crate::text_ops::fill;
use crate::values::string;

deno_core::extension!(crypto, ops = [op_digest, op_crypto]);

/// What to do with the data. Those that give a key give the JSON of its `Jwk`.
#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "camelCase")]
enum Request {
    CheckKey { key: Jwk },
    ReadPoint { kind: KeyKind },
    ReadDer { format: Format },
    ReadPem,
    WriteDer { key: Jwk, format: Format },
    WritePem { key: Jwk, format: Format },
    Generate { kind: KeyKind, bits: u32 },
    Sign { key: Jwk, scheme: Scheme },
    Verify { key: Jwk, scheme: Scheme, signature: Base64 },
    Agree { key: Jwk, peer: Jwk },
    AesEncrypt { key: Base64, mode: aes::Mode },
    AesDecrypt { key: Base64, mode: aes::Mode },
    RsaEncrypt { key: Jwk, hash: Hash, label: Base64 },
    RsaDecrypt { key: Jwk, hash: Hash, label: Base64 },
    Pbkdf2 { hash: Hash, salt: Base64, iterations: u32, length: usize },
    Hkdf { hash: Hash, salt: Base64, info: Base64, length: usize },
}

/// Fills `into` with the hash of `data`, or with its HMAC if `keyed`, and returns the length.
#[op2(fast)]
fn op_digest(
    #[string] algorithm: &str,
    keyed: bool,
    #[buffer] key: &[u8],
    #[buffer] data: &[u8],
    #[buffer] into: &mut [u8],
) -> i32 {
    let digest = |hash: Hash| if keyed { hash.hmac(key, data).ok() } else { Some(hash.digest(data)) };
    fill(into, catch_unwind(|| Hash::named(algorithm).and_then(digest)).ok().flatten())
}

/// Fills `into` with the result. Returns JSON: the length, or the name and the message of a failure.
#[op2]
fn op_crypto<'s>(
    scope: &mut v8::PinScope<'s, '_>,
    #[string] request: &str,
    #[buffer] data: &[u8],
    #[buffer] into: &mut [u8],
) -> v8::Local<'s, v8::Value> {
    let result = catch_unwind(|| perform(request, data)).unwrap_or(Err(Error::operation("the operation failed")));
    let reply = match result.map(|bytes| fill(into, Some(bytes))) {
        Ok(length @ 0..) => json!(length),
        Ok(_) => json!(Error::not_supported("the result is too long")),
        Err(error) => json!(error),
    };
    string(scope, &reply.to_string())
}

fn perform(request: &str, data: &[u8]) -> Result<Vec<u8>> {
    // serde's message would quote the value.
    let request = serde_json::from_str(request).map_err(|_| Error::operation("a parameter is out of range"))?;
    let described = |key: Key| Ok(json!(Jwk::of(&key)?).to_string().into_bytes());
    match request {
        Request::CheckKey { key } => described(key.to_key()?),
        Request::ReadPoint { kind } => described(Key::from_public(kind, data)?),
        Request::ReadDer { format } => described(Key::from_der(format, data)?),
        Request::ReadPem => described(Key::from_pem(data)?),
        Request::WriteDer { key, format } => key.to_key()?.to_der(format),
        Request::WritePem { key, format } => key.to_key()?.to_pem(format).map(String::into_bytes),
        Request::Generate { kind, bits } => described(Key::generate(kind, bits)?),
        Request::Sign { key, scheme } => scheme.sign(&key.to_key()?, data),
        Request::Verify { key, scheme, signature } => Ok(vec![scheme.verify(&key.to_key()?, data, &signature)?.into()]),
        Request::Agree { key, peer } => key.to_key()?.agree(&peer.to_key()?),
        Request::AesEncrypt { key, mode } => aes::encrypt(&mode, &key, data),
        Request::AesDecrypt { key, mode } => aes::decrypt(&mode, &key, data),
        Request::RsaEncrypt { key, hash, label } => oaep::encrypt(hash, &key.to_key()?, &label, data),
        Request::RsaDecrypt { key, hash, label } => oaep::decrypt(hash, &key.to_key()?, &label, data),
        Request::Pbkdf2 { hash, salt, iterations, length } => derive::pbkdf2(hash, data, &salt, iterations, length),
        Request::Hkdf { hash, salt, info, length } => derive::hkdf(hash, data, &salt, &info, length),
    }
}
