//! Headless Chromium, driven over its debugging protocol.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::{WebSocket, stream::MaybeTlsStream};

use super::PATIENCE;

pub struct Chromium {
    child: Child,
    socket: WebSocket<MaybeTlsStream<TcpStream>>,
    session: Option<Value>,
    calls: u64,
    _profile: TempDir,
}

impl Chromium {
    /// Runs `chromium` from the path, or the program named by `CHROMIUM`.
    pub fn start() -> Self {
        let profile = TempDir::new().unwrap();
        let mut command = Command::new(std::env::var("CHROMIUM").unwrap_or("chromium".into()));
        command.args([
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--remote-debugging-port=0",
        ]);
        command.args([
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
        ]);
        command.arg("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        command.arg(format!("--user-data-dir={}", profile.path().display()));
        // Its sandbox refuses to run as root.
        command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let mut child =
            command.arg("about:blank").stderr(Stdio::piped()).spawn().expect("chromium");
        let mut log = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
        let url =
            log.find_map(|line| Some(line.strip_prefix("DevTools listening on ")?.to_owned()));
        std::thread::spawn(move || log.count());
        let (socket, _) = tungstenite::connect(url.expect("a debugging address")).unwrap();
        let mut browser = Self { child, socket, session: None, calls: 0, _profile: profile };
        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attached = browser
            .call("Target.attachToTarget", json!({"targetId": tab["targetId"], "flatten": true}));
        browser.session = Some(attached["sessionId"].clone());
        browser
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut call = json!({"id": self.calls, "method": method, "params": params});
        if let Some(session) = &self.session {
            call["sessionId"] = session.clone();
        }
        self.socket.send(call.to_string().into()).unwrap();
        loop {
            let reply: Value =
                serde_json::from_str(&self.socket.read().unwrap().to_string()).unwrap();
            if reply["id"] == self.calls {
                return reply["result"].clone();
            }
        }
    }

    pub fn evaluate(&mut self, script: &str) -> Value {
        self.call("Runtime.evaluate", json!({"expression": script, "returnByValue": true}))["result"]["value"].clone()
    }

    /// Waits until `script` gives something other than nothing or `false`, and returns that.
    #[track_caller]
    pub fn until(&mut self, script: &str) -> Value {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match self.evaluate(script) {
                Value::Null | Value::Bool(false) => std::thread::sleep(Duration::from_millis(20)),
                value => return value,
            }
            assert!(
                Instant::now() < deadline,
                "never {script}:\n{}",
                self.evaluate("document.body.innerText")
            );
        }
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) {
        self.until(&format!("document.body.innerText.includes({})", json!(text)));
    }

    /// Types into whatever has the focus, and presses Enter.
    pub fn types(&mut self, line: &str) {
        self.call("Input.insertText", json!({"text": line}));
        self.call(
            "Input.dispatchKeyEvent",
            json!({"type": "keyDown", "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13}),
        );
    }

    /// Clicks the middle of the element that `script` gives, once there is one.
    #[track_caller]
    pub fn taps(&mut self, script: &str) {
        let place = self.until(&format!("({script})?.getBoundingClientRect().toJSON()"));
        let middle = |start: &str, length: &str| {
            place[start].as_f64().unwrap() + place[length].as_f64().unwrap() / 2.0
        };
        for kind in ["mousePressed", "mouseReleased"] {
            let click = json!({"type": kind, "x": middle("x", "width"), "y": middle("y", "height"), "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", click);
        }
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
