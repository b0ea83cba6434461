//! Laws. What the answers should be is checked against Node, in `tests/crypto.test.ts`.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::aes::{Mode, decrypt, encrypt};
use crate::{Base64, Format, Jwk, Key, KeyKind};

fn bytes(length: impl Into<proptest::collection::SizeRange>) -> impl Strategy<Value = Vec<u8>> {
    vec(any::<u8>(), length)
}

fn aes_key() -> impl Strategy<Value = Vec<u8>> {
    select(&[16_usize, 24, 32]).prop_flat_map(bytes)
}

fn curve() -> impl Strategy<Value = KeyKind> {
    select(&[KeyKind::P256, KeyKind::P384, KeyKind::P521, KeyKind::Ed25519, KeyKind::X25519])
}

/// A key that depends on the seed alone. The zero in front keeps it below the curve's order.
fn key_from(kind: KeyKind, seed: &[u8]) -> Key {
    Key::from_private(kind, &[&[0], &seed[1..kind.width()]].concat()).unwrap()
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn gcm_gives_back_the_data_unless_a_byte_has_changed(
        key in aes_key(),
        iv in select(&[12_usize, 16]).prop_flat_map(bytes),
        tag_bytes in select(&[4_usize, 8, 12, 16]),
        (data, additional_data, changed) in (bytes(0..80), bytes(0..20), any::<Index>()),
    ) {
        let mode = Mode::Gcm { iv: Base64(iv), additional_data: Base64(additional_data), tag_bytes };
        let mut sealed = encrypt(&mode, &key, &data).unwrap();
        prop_assert_eq!(decrypt(&mode, &key, &sealed), Ok(data));
        *changed.get_mut(&mut sealed) ^= 1;
        prop_assert!(decrypt(&mode, &key, &sealed).is_err());
    }

    #[test]
    fn ctr_is_the_same_for_any_split(
        key in aes_key(),
        counter in prop_oneof![bytes(16), Just(vec![0xff; 16])],
        counter_bits in select(&[3_u32, 8, 32, 128]),
        (data, split) in (bytes(1..128), any::<Index>()),
    ) {
        let run = |offset, part| {
            encrypt(&Mode::Ctr { counter: Base64(counter.clone()), counter_bits, offset }, &key, part).unwrap()
        };
        let (head, tail) = data.split_at(split.index(data.len()));
        prop_assert_eq!([run(0, head), run(head.len(), tail)].concat(), run(0, &data));
    }

    #[test]
    fn a_key_survives_each_format(kind in curve(), seed in bytes(66)) {
        let key = key_from(kind, &seed);
        let from_pem = Key::from_pem(key.to_pem(Format::Pkcs8).unwrap().as_bytes()).unwrap();
        let from_jwk = Jwk::of(&from_pem).unwrap().to_key().unwrap();
        let public = Key::from_der(Format::Spki, &from_jwk.to_der(Format::Spki).unwrap()).unwrap();
        prop_assert_eq!((from_jwk.private, public.public), (key.private, key.public));
    }

    #[test]
    fn a_key_that_is_cut_short_is_refused(kind in curve(), seed in bytes(66), end in any::<Index>()) {
        for format in [Format::Spki, Format::Pkcs8] {
            let der = key_from(kind, &seed).to_der(format).unwrap();
            prop_assert!(Key::from_der(format, &der[..end.index(der.len())]).is_err());
        }
    }
}
