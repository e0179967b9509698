//! `morris serve`: the board in a browser, and an HTTP API.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::num::NonZeroU16;

use serde_json::json;

use morris_api::{Failure, Kind};

use crate::context::Context;
use crate::first_run;
use crate::server::{Origin, Server, Settings};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The port to listen on; 0 picks a free one
    #[arg(long, default_value_t = 8080, value_name = "N")]
    port: u16,
    /// The address to listen on. Whoever can reach it can use the server
    #[arg(long, default_value_t = Ipv4Addr::LOCALHOST.into(), value_name = "ADDRESS")]
    bind: IpAddr,
    /// Let pages from this origin use the API, as in `http://localhost:3000`. May be given several times
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<Origin>,
    /// The most connections to hold at once. Further ones wait
    #[arg(long, default_value = "256", value_name = "N")]
    max_connections: NonZeroU16,
    /// Show every client the path of the tables, and the free memory and disk
    #[arg(long)]
    show_machine: bool,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let wanted = SocketAddr::new(args.bind, args.port);
    let listener = TcpListener::bind(wanted).map_err(|error| {
        Failure::new(Kind::Io, format!("cannot listen on {wanted}: {error}; choose another --port or --bind"))
    })?;
    let url = format!("http://{}/", listener.local_addr()?);
    first_run::offer_a_solve(&[], context)?;
    let settings = Settings {
        origins: args.allow_origin,
        connections: args.max_connections.get().into(),
        shows_machine: args.show_machine,
    };
    let server = Server::new(listener, settings, context)?;
    // Nothing is ever written, so there is nothing to finish first.
    ctrlc::set_handler(|| std::process::exit(130))
        .map_err(|error| Failure::new(Kind::Io, format!("cannot catch Ctrl-C: {error}")))?;
    context.answer(&json!({ "url": url }), format!("Serving on {url}"))?;
    server.run()
}
