//! Who a browser is: a random number, kept in a cookie.

use axum::http::{HeaderMap, header};
use sha2::{Digest, Sha256};
use wardroom_protocol::PublicKey;

const COOKIE: &str = "wardroom=";
/// Over plain HTTP, a browser will neither send nor replace a secure cookie of the same name.
const SECURE_COOKIE: &str = "__Host-wardroom=";
/// The longest that browsers allow.
const COOKIE_DAYS: u32 = 400;

#[derive(Clone, Copy)]
pub struct Token([u8; 16]);

impl Token {
    /// The one that a request carries, or else a new one.
    pub fn of(headers: &HeaderMap) -> Self {
        let find = |name: &str| {
            let lists = headers.get_all(header::COOKIE).iter().filter_map(|it| it.to_str().ok());
            let read =
                |cookie: &str| hex::decode(cookie.trim().strip_prefix(name)?).ok()?.try_into().ok();
            lists.flat_map(|list| list.split(';')).find_map(read)
        };
        Self(find(SECURE_COOKIE).or_else(|| find(COOKIE)).unwrap_or_else(rand::random))
    }

    /// The value of a `Set-Cookie` header.
    pub fn cookie(self, is_tls: bool) -> String {
        let (name, flag) = if is_tls { (SECURE_COOKIE, "; Secure") } else { (COOKIE, "") };
        // With `Strict`, following a link here would send no token, and so replace it.
        format!(
            "{name}{}; Path=/; Max-Age={}; HttpOnly; SameSite=Lax{flag}",
            hex::encode(self.0),
            COOKIE_DAYS * 86_400,
        )
    }

    /// The store holds only this hash. Nobody has a private key that proves it in a handshake.
    pub fn key(self) -> PublicKey {
        PublicKey(Sha256::new().chain_update("browser").chain_update(self.0).finalize().into())
    }
}
