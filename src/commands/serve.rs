//! `narabe serve`.

use std::io::{self, IsTerminal, Write};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Context;
use narabe_session::messages::Hub;
use narabe_store::Store;
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use crate::args::{ProgramSpec, outside_engines};
use crate::interrupt::EngineGuard;
use crate::refusal::warn;
use crate::server::Server;
use crate::{interrupt, narration};

/// Play and study in the browser
#[derive(clap::Args)]
#[command(after_help = "Examples:
  narabe serve                      open the board in the browser
  narabe serve --port 0 --no-open   take any free port, and only print the address
  narabe serve --host               let a phone on the same network in, by a secret address
  narabe serve --opponent ./pbrain-rapfi   offer an outside engine as opponent and analyst")]
pub(crate) struct Args {
    /// The port, or 0 for any [default: 5515, or the next that is free]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    port: Option<u16>,

    /// Let other devices in, on every network or at this address of this computer
    ///
    /// The printed address then holds a random token, without which nothing is served.
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, default_missing_value = "0.0.0.0")]
    #[arg(value_parser = address)]
    host: Option<IpAddr>,

    /// Do not open the browser
    #[arg(long)]
    no_open: bool,

    /// A Gomocup engine that the page may choose as opponent or analyst; repeat it for more
    #[arg(long, visible_alias = "engine", value_name = "PATH")]
    opponent: Vec<ProgramSpec>,
}

fn address(text: &str) -> Result<IpAddr, &'static str> {
    let text = if text.eq_ignore_ascii_case("localhost") { "127.0.0.1" } else { text };
    let bare = text.trim_start_matches('[').trim_end_matches(']');
    bare.parse().map_err(|_| "give an address of this computer, such as 192.168.1.20, or none")
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let engines = outside_engines(&args.opponent).context("--opponent")?;
    let _engines = EngineGuard::new(&engines);
    let server = Server::bind(args.host, args.port)?;
    let urls = server.urls();
    {
        let mut out = io::stdout().lock();
        let printed = writeln!(out, "{}", urls.join("\n")).and_then(|()| out.flush());
        printed.context("cannot print the address")?;
    }
    if args.host.is_some()
        && io::stderr().is_terminal()
        && let Ok(code) = QrCode::new(&urls[0])
    {
        // Most terminals are dark, so it is the code's light squares that are printed.
        let mut picture = code.render::<Dense1x2>();
        picture.dark_color(Dense1x2::Light).light_color(Dense1x2::Dark);
        let _ = writeln!(io::stderr(), "{}", picture.build());
    }
    let secret = if args.host.is_some() { "Anyone with this address can use it. " } else { "" };
    // Whoever reads the address may close the pipe, and the server must outlive that.
    let _ = writeln!(io::stderr(), "The board is open. {secret}Press Ctrl-C to close it.");
    if !args.no_open
        && let Err(error) = open::that_detached(&urls[0])
    {
        warn(format_args!("cannot start a browser ({error}): open the address above in one"));
    }
    let hub = Hub::new(Arc::new(Store::of_user())).with_outside(engines);
    let started = Instant::now();
    let open_games = hub.clone();
    interrupt::exit_after(move || {
        for sgf in open_games.shut_down(started.elapsed()) {
            let _ = write!(io::stdout(), "{}", narration::unsaved(&sgf));
        }
        for sgf in open_games.shut_down_studies() {
            let _ =
                write!(io::stdout(), "This study could not be saved. Keep it as a file:\n{sgf}");
        }
    });
    server.run(hub, started)
}
