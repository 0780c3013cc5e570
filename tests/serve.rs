//! `narabe serve`: who is let in, and what becomes of a tab's thinking.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

struct Server {
    child: Child,
    /// `127.0.0.1:PORT`.
    address: String,
    /// `/` or `/TOKEN/`.
    root: String,
    _home: TempDir,
}

fn command(home: &TempDir, flags: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_narabe"));
    command.args(["serve", "--no-open"]).args(flags).env("NARABE_HOME", home.path());
    command
}

impl Server {
    fn start(flags: &[&str]) -> Server {
        let home = TempDir::new().unwrap();
        let mut child =
            command(&home, flags).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut url = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let rest = url.trim_end().strip_prefix("http://").unwrap();
        let (address, root) = rest.split_at(rest.find('/').unwrap());
        Server { address: address.to_owned(), root: root.to_owned(), child, _home: home }
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream
    }

    fn get(&self, path: &str, headers: &str) -> (u16, String) {
        let mut stream = self.connect();
        let mut response = String::new();
        write!(stream, "GET {path} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n").unwrap();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response)
    }

    fn status(&self, path: &str) -> u16 {
        self.get(path, &format!("Host: {}", self.address)).0
    }

    fn tab_from(&self, origin: &str) -> Option<Tab> {
        let url = format!("ws://{}{}socket", self.address, self.root);
        let mut request = url.into_client_request().unwrap();
        request.headers_mut().insert("origin", origin.parse().unwrap());
        Some(Tab(tungstenite::client(request, self.connect()).ok()?.0))
    }

    fn tab(&self) -> Tab {
        self.tab_from(&format!("http://{}", self.address)).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

struct Tab(WebSocket<TcpStream>);

impl Tab {
    fn next(&mut self) -> Value {
        loop {
            if let Message::Text(text) = self.0.read().unwrap() {
                return serde_json::from_str(&text).unwrap();
            }
        }
    }

    fn ask(&mut self, request: &Value) -> Value {
        self.0.send(Message::text(request.to_string())).unwrap();
        self.next()
    }
}

fn place(moves: &[&str]) -> Value {
    let variant = json!({"rule": "gomoku", "width": 15, "height": 15, "connect": 5});
    json!({"variant": variant, "black": [], "white": [], "first": "black", "moves": moves})
}

#[test]
fn the_page_is_served_on_loopback_under_a_policy() {
    let server = Server::start(&["--port", "0"]);
    assert!(server.address.starts_with("127.0.0.1:"));
    let (status, response) = server.get("/", "Host: localhost:8000");
    assert_eq!(status, 200);
    assert!(response.contains("content-security-policy: default-src 'none'; script-src 'self';"));
    assert!(response.contains("<title>narabe</title>"));
    assert_eq!(server.status("/js/main.js"), 200);
    for path in ["/../eslint.config.js", "/%2e%2e/eslint.config.js", "//js/main.js", "/js"] {
        assert_eq!(server.status(path), 404, "{path}");
    }
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start(&["--port", "0"]);
    for host in
        ["example.test", "localhost.example.test", "a@localhost", "localhost:x", "192.0.2.1"]
    {
        assert_eq!(server.get("/", &format!("Host: {host}")).0, 403, "{host}");
    }
    for origin in ["http://example.test", "null", "http://127.0.0.1:1"] {
        assert!(server.tab_from(origin).is_none(), "{origin}");
    }
    assert_eq!(server.tab().ask(&json!({"type": "hello"}))["type"], "catalogue");
}

#[test]
fn with_a_host_nothing_is_served_without_the_token() {
    let [mut server, other] =
        [(); 2].map(|()| Server::start(&["--port", "0", "--host", "127.0.0.1"]));
    assert_eq!(server.status(&server.root), 200);
    assert_eq!(server.status(server.root.trim_end_matches('/')), 307);
    assert_eq!(server.get(&server.root, "Host: 192.0.2.1:5515").0, 200);
    assert_eq!(server.get(&server.root, "Host: example.test").0, 403);
    for path in ["/", "/js/main.js", &other.root, &server.root[..16]] {
        assert_eq!(server.status(path), 403, "{path}");
    }
    server.tab();
    server.root = "/".to_owned();
    assert!(server.tab_from(&format!("http://{}", server.address)).is_none());
}

#[test]
fn a_port_in_use_is_named_or_passed_over() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let home = TempDir::new().unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let output = command(&home, &["--port", &port]).output().unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains(&format!("port {port} is in use")));

    let [first, second] = [(); 2].map(|()| Server::start(&[]));
    assert_ne!(first.address, second.address);
}

#[test]
fn an_absurd_flag_is_refused_in_one_line() {
    let home = TempDir::new().unwrap();
    let ports = ["-1", "65536", "99999999999999999999", "", "http"].map(|it| ["--port", it]);
    let hosts = ["", "127.0.0.1:80", "256.0.0.1", "[", "a\nb"].map(|it| ["--host", it]);
    for flags in ports.iter().chain(&hosts) {
        let output = command(&home, flags).output().unwrap();
        let complaint = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && output.stdout.is_empty(), "{flags:?}");
        assert!(complaint.lines().count() == 1 && complaint.contains(flags[0]), "{complaint}");
    }
}

#[test]
fn with_nobody_to_read_the_address_it_ends_quietly() {
    let home = TempDir::new().unwrap();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = command(&home, &["--port", "0"]).stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn a_tab_that_sends_noise_is_dropped_and_the_others_go_on() {
    let server = Server::start(&["--port", "0"]);
    let mut steady = server.tab();
    let mut rng = fastrand::Rng::with_seed(1);
    // There are more of them than seats, so each must give its seat back.
    for _ in 0..140 {
        let mut stream = server.tab().0.into_inner();
        stream.write_all(&Vec::from_iter((0..64).map(|_| rng.u8(..)))).unwrap();
        let _ = stream.shutdown(Shutdown::Write);
        let _ = stream.read_to_end(&mut Vec::new());
    }
    assert_eq!(steady.ask(&json!({"type": "hello"}))["type"], "catalogue");
}

#[test]
fn endless_analysis_holds_up_no_move_and_ends_with_its_tab() {
    let server = Server::start(&["--port", "0"]);
    let analyse = json!({"type": "analyse", "place": place(&["a1", "o15"]), "lines": 1});
    let mut thinkers = Vec::from_iter((0..6).map(|_| server.tab()));
    for tab in &mut thinkers {
        assert_eq!(tab.ask(&analyse)["type"], "analysis");
    }
    let mut late = server.tab();
    assert_eq!(late.ask(&analyse)["refusal"]["cause"], "busy");

    let setup = json!({
        "start": place(&[]), "host": "human", "guest": "wintable",
        "host_side": "white", "opening": "free", "clock": null,
    });
    late.ask(&json!({"type": "new-game", "setup": setup}));
    assert_eq!(late.next()["table"]["steps"], 1);

    drop(thinkers);
    assert!((0..30).any(|_| late.ask(&analyse)["type"] == "analysis"));
}

#[test]
fn two_tabs_share_one_game_and_each_sees_the_others_move() {
    let server = Server::start(&["--port", "0"]);
    let [mut first, mut second] = [server.tab(), server.tab()];
    let setup = json!({
        "start": place(&[]), "host": "human", "guest": "wintable",
        "host_side": "black", "opening": "free", "clock": {"main": 3_600_000, "increment": 0},
    });
    let bookmark =
        first.ask(&json!({"type": "new-game", "setup": setup}))["table"]["bookmark"].take();
    second.ask(&json!({"type": "resume", "bookmark": bookmark}));
    second.ask(&json!({"type": "act", "deed": {"do": "play", "move": "h8"}, "after": 0}));
    drop(second);
    while first.next()["table"]["steps"] != 2 {}
    assert_eq!(first.ask(&json!({"type": "games", "skip": 0}))["games"]["total"], 1);
}
