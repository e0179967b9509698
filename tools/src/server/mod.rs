//! The HTTP server of `morris serve`. The manual describes its routes, in `docs/server.md`.

mod connections;
mod directory;
mod guard;
mod origin;
mod page;
mod rejection;
mod routes;
mod upload;
mod workers;

use axum::{Router, middleware};
use morris_api::Failure;
use morris_db::{Database, shown};
use tokio::runtime::{Builder, Runtime};

use self::directory::{PLACEHOLDER, Served};
pub(crate) use self::origin::Origin;
use self::routes::Shared;
use self::workers::Workers;
use crate::context::Context;

/// Whom the server lets in.
pub(crate) struct Settings {
    /// The web sites whose pages may use the API.
    pub(crate) origins: Vec<Origin>,
    /// The most connections at once.
    pub(crate) connections: usize,
    /// Whether answers may have the path of the tables, and the free memory and disk.
    pub(crate) shows_machine: bool,
}

/// A server that has all that it needs, so that its address can be announced.
pub(crate) struct Server {
    listener: std::net::TcpListener,
    router: Router,
    connections: usize,
    runtime: Runtime,
}

impl Server {
    pub(crate) fn new(listener: std::net::TcpListener, settings: Settings, context: &Context) -> Result<Self, Failure> {
        let threads = rayon::current_num_threads();
        // This tests that the path is that of a directory.
        context.database()?;
        let directory = Served::new(context.directory(), settings.shows_machine);
        if directory.has_placeholder() && !context.quiet {
            context.note(format!("answers write {PLACEHOLDER} for {}; --show-machine shows it", shown(&context.db)));
        }
        let database = Database::over(directory.clone(), context.cache);
        let shared = Shared { directory, database, rules: context.rules, workers: Workers::new(threads) };
        let mut router = routes::router(shared).layer(middleware::from_fn(guard::short_urls));
        if !settings.origins.is_empty() {
            router = router.layer(origin::allow(settings.origins));
        }
        if listener.local_addr()?.ip().to_canonical().is_loopback() {
            router = router.layer(middleware::from_fn(guard::local_hosts));
        }
        router = router.layer(middleware::map_response(guard::add_policy));
        listener.set_nonblocking(true)?;
        let runtime = Builder::new_multi_thread().worker_threads(threads).enable_all().build()?;
        Ok(Self { listener, router, connections: settings.connections, runtime })
    }

    /// Answers requests until the process is ended.
    pub(crate) fn run(self) -> Result<(), Failure> {
        self.runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            match connections::accept(listener, self.router, self.connections, connections::HEADER_TIME).await {}
        })
    }
}
