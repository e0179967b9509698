//! Bodies of requests, bounded in size and in time.

use std::future::poll_fn;
use std::pin::Pin;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::{FromRequest, Request};
use morris_api::Failure;

use super::rejection::Rejection;

const BODY_BYTES: usize = 256 << 10;
const BODY_SECONDS: u64 = 30;

/// A whole body, whatever type it claims to have.
pub(super) struct Upload(pub(super) Vec<u8>);

impl<S: Sync> FromRequest<S> for Upload {
    type Rejection = Rejection;

    async fn from_request(request: Request, _: &S) -> Result<Self, Rejection> {
        let reading = tokio::time::timeout(Duration::from_secs(BODY_SECONDS), read(request.into_body()));
        reading.await.map_err(|_| Rejection::TooSlow(BODY_SECONDS))?.map(Self)
    }
}

/// What is past the limit is read and dropped: a client that is cut off while it sends would never see the refusal.
async fn read(mut body: Body) -> Result<Vec<u8>, Rejection> {
    let mut kept = Some(Vec::new());
    while let Some(frame) = poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await {
        let frame = frame.map_err(|error| Failure::input(format!("cannot read the body: {error}")))?;
        let data = frame.into_data().unwrap_or_default();
        kept = kept.filter(|bytes| bytes.len() + data.len() <= BODY_BYTES);
        if let Some(bytes) = &mut kept {
            bytes.extend_from_slice(&data);
        }
    }
    kept.ok_or(Rejection::too_large(BODY_BYTES, "bytes in its body"))
}
