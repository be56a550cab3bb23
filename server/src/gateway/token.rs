//! Who a browser is: a random number, kept in a cookie.

use axum::http::{HeaderMap, header};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use hex::FromHex;
use sha2::{Digest, Sha256};
use wardroom_protocol::{LockKey, PublicKey};

const COOKIE: &str = "wardroom";
/// Over plain HTTP, a browser will neither send nor replace a secure cookie of the same name.
const SECURE_COOKIE: &str = "__Host-wardroom";
/// The longest that browsers allow.
const COOKIE_DAYS: i64 = 400;

#[derive(Clone, Copy)]
pub struct Token([u8; 16]);

impl Token {
    /// The one that a request carries, or else a new one.
    pub fn of(headers: &HeaderMap) -> Self {
        let find = |name: &str| {
            let lists = headers.get_all(header::COOKIE).iter().filter_map(|it| it.to_str().ok());
            let mut cookies = lists.flat_map(Cookie::split_parse).flatten();
            cookies.find_map(|it| FromHex::from_hex(it.value()).ok().filter(|_| it.name() == name))
        };
        Self(find(SECURE_COOKIE).or_else(|| find(COOKIE)).unwrap_or_else(rand::random))
    }

    /// The value of a `Set-Cookie` header.
    pub fn cookie(self, is_tls: bool) -> String {
        Cookie::build((if is_tls { SECURE_COOKIE } else { COOKIE }, hex::encode(self.0)))
            .path("/")
            .max_age(Duration::days(COOKIE_DAYS))
            .http_only(true)
            .secure(is_tls)
            // With `Strict`, following a link here would send no token, and so replace it.
            .same_site(SameSite::Lax)
            .to_string()
    }

    /// Nothing that the store holds leads to this.
    pub fn lock_key(self) -> LockKey {
        LockKey::derive(&self.0, b"browser")
    }

    /// The store holds only this hash. Nobody has a private key that proves it in a handshake.
    pub fn key(self) -> PublicKey {
        PublicKey(Sha256::new().chain_update("browser").chain_update(self.0).finalize().into())
    }
}
