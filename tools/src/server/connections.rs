//! Accepting connections: a bounded number, none of which may sit idle.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;

/// A connection is closed once it has gone so long without a whole header, from its start or from its last answer.
const HEADER_TIME: Duration = Duration::from_secs(10);
/// The wait after the system has refused a connection, as it does when it is out of file handles.
const BACK_OFF: Duration = Duration::from_millis(100);

/// Serves at most `most` connections at once. Further ones wait in the system's queue.
pub(super) async fn accept(listener: TcpListener, router: Router, most: usize) -> Infallible {
    let places = Arc::new(Semaphore::new(most));
    loop {
        let place = Arc::clone(&places).acquire_owned().await.expect("the semaphore is never closed");
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(BACK_OFF).await;
            continue;
        };
        let router = router.clone();
        tokio::spawn(async move {
            serve(stream, router).await;
            drop(place);
        });
    }
}

/// When the client leaves, the future of its request is dropped, which is how the workers learn of it.
async fn serve(stream: TcpStream, router: Router) {
    // A connection that refuses this is only slower.
    let _ = stream.set_nodelay(true);
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIME);
    // A connection that breaks is the client's affair.
    let _ = http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router)).await;
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use axum::routing::post;
    use tokio::sync::{mpsc, oneshot};

    use super::*;

    #[test]
    fn a_request_is_dropped_when_its_client_leaves() {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        runtime.block_on(async {
            let (begun, mut beginnings) = mpsc::unbounded_channel();
            let endless = async move |_body: String| {
                let (_alive, dropped) = oneshot::channel::<()>();
                begun.send(dropped).unwrap();
                std::future::pending::<()>().await;
            };
            let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
            let mut client = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
            tokio::spawn(accept(listener, Router::new().route("/", post(endless)), 1));

            client.write_all(b"POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\nd6").unwrap();
            let dropped = beginnings.recv().await.unwrap();
            drop(client);
            assert!(tokio::time::timeout(Duration::from_secs(60), dropped).await.is_ok(), "the request goes on");
        });
    }
}
