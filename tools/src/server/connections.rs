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
pub(super) const HEADER_TIME: Duration = Duration::from_secs(10);
/// The wait after the system has refused a connection, as it does when it is out of file handles.
const BACK_OFF: Duration = Duration::from_millis(100);

/// Serves at most `most` connections at once. Further ones wait in the system's queue.
pub(super) async fn accept(listener: TcpListener, router: Router, most: usize, header_time: Duration) -> Infallible {
    let places = Arc::new(Semaphore::new(most));
    loop {
        let place = Arc::clone(&places).acquire_owned().await.expect("the semaphore is never closed");
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(BACK_OFF).await;
            continue;
        };
        let router = router.clone();
        tokio::spawn(async move {
            serve(stream, router, header_time).await;
            drop(place);
        });
    }
}

/// When the client leaves, the future of its request is dropped, which is how the workers learn of it.
async fn serve(stream: TcpStream, router: Router, header_time: Duration) {
    // A connection that refuses this is only slower.
    let _ = stream.set_nodelay(true);
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(header_time);
    // A connection that breaks is the client's affair.
    let _ = http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router)).await;
}

#[cfg(test)]
mod tests {
    use std::io::{ErrorKind, Read, Write};

    use axum::routing::{get, post};
    use tokio::sync::{mpsc, oneshot};

    use super::*;

    #[test]
    fn connections_without_a_header_are_closed_and_only_then_is_a_further_one_served() {
        let runtime = tokio::runtime::Runtime::new().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let address = listener.local_addr().unwrap();
        let [idle, mut slow, mut further] = [(); 3].map(|()| std::net::TcpStream::connect(address).unwrap());
        slow.write_all(b"GET / HTTP/1.1\r\nHost: loc").unwrap();
        further.write_all(b"GET / HTTP/1.1\r\nConnection: close\r\n\r\n").unwrap();
        runtime.spawn(accept(
            listener,
            Router::new().route("/", get(async || "served")),
            2,
            Duration::from_millis(200),
        ));

        let mut answer = String::new();
        further.read_to_string(&mut answer).unwrap();
        assert!(answer.ends_with("served"), "{answer}");
        let is_open = |mut stream: &std::net::TcpStream| {
            stream.set_nonblocking(true).unwrap();
            stream.read_to_end(&mut Vec::new()).is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
        };
        assert!(!(is_open(&idle) && is_open(&slow)), "a third connection was served beside two");
        for mut stream in [idle, slow] {
            stream.set_nonblocking(false).unwrap();
            stream.read_to_end(&mut Vec::new()).unwrap();
        }
    }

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
            tokio::spawn(accept(listener, Router::new().route("/", post(endless)), 1, HEADER_TIME));

            client.write_all(b"POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\nd6").unwrap();
            let dropped = beginnings.recv().await.unwrap();
            drop(client);
            assert!(tokio::time::timeout(Duration::from_secs(60), dropped).await.is_ok(), "the request goes on");
        });
    }
}
