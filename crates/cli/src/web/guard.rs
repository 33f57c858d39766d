//! Who gets in, and what a browser may do with the answer. Every request passes here.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::header::{HOST, ORIGIN};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode, Uri};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::routes::{App, Failure};
use super::{assets, lan};

/// For a request's body to arrive and its answer to be ready.
const REQUEST_TIME: Duration = Duration::from_secs(20);

const SAFETY_HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    // With `no-referrer`, browsers may send `Origin: null` on the page's own requests.
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub async fn guard(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let mut response = match admit(&request, app.token()) {
        Ok(()) => {
            tokio::time::timeout(REQUEST_TIME, next.run(request)).await.unwrap_or_else(|_| {
                Failure::new(StatusCode::REQUEST_TIMEOUT, "the request took too long")
                    .into_response()
            })
        }
        Err(why) => Failure::new(StatusCode::FORBIDDEN, why).into_response(),
    };
    for (name, value) in SAFETY_HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn admit(request: &Request, token: Option<&str>) -> Result<(), &'static str> {
    let ours = |text: &str| text.parse().ok().filter(|host| is_ours(host, token.is_some()));
    let header = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let host: Authority = (header(HOST).and_then(ours))
        .ok_or("the Host is not this computer; open the link that dicelab printed")?;
    let is_own_page = |origin: &str| {
        origin.strip_prefix("http://").and_then(ours).is_some_and(|page| page.port() == host.port())
    };
    if !header(ORIGIN).is_none_or(is_own_page) {
        return Err("the Origin is another site");
    }
    match token {
        Some(token)
            if !offered_tokens(request.uri()).any(|offered| same_secret(offered, token)) =>
        {
            Err("the token is missing or wrong; scan the code that dicelab printed")
        }
        _ => Ok(()),
    }
}

/// Any name but `localhost` could be a site that has pointed its DNS at this computer.
fn is_ours(host: &Authority, on_lan: bool) -> bool {
    let is_own = |address: IpAddr| address.is_loopback() || on_lan && lan::is_own(address);
    let name = host.host();
    !host.as_str().contains('@')
        && (name.eq_ignore_ascii_case("localhost")
            || name.trim_matches(['[', ']']).parse().is_ok_and(is_own))
}

fn offered_tokens(uri: &Uri) -> impl Iterator<Item = &str> {
    let pairs = uri.query().unwrap_or_default().split('&');
    pairs.filter_map(|pair| pair.strip_prefix("token=")).chain(assets::token_in(uri.path()))
}

/// Takes as long wherever the first difference is.
fn same_secret(offered: &str, secret: &str) -> bool {
    let differences = offered.bytes().zip(secret.bytes()).fold(0, |all, (a, b)| all | (a ^ b));
    offered.len() == secret.len() && std::hint::black_box(differences) == 0
}
