//! One message a line, on standard input and output.
//!
//! rmcp's own transport drops a line that is not JSON, and its client then waits for ever. This one
//! answers every request.

use std::io::{self, BufRead, Read, Write};
use std::thread;

use reckon_compress::log::InputLimit;
use regex::bytes::Regex;
use rmcp::RoleServer;
use rmcp::service::{RxJsonRpcMessage, TxJsonRpcMessage};
use rmcp::transport::Transport;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::wire;

/// Room for the largest input, and for escaping it as JSON.
const MAX_MESSAGE_BYTES: u64 = 2 * InputLimit::MAX.bytes();
const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
/// The id of a message that cannot be parsed, where it stands before any nested object or last.
const ID: &str =
    r#"(?-u)^\s*\{[^{]*?"id"\s*:\s*(-?\d+|"[\w.:-]*")|"id"\s*:\s*(-?\d+|"[\w.:-]*")\s*\}\s*$"#;

type Incoming = RxJsonRpcMessage<RoleServer>;

pub(super) struct Stdio {
    incoming: UnboundedReceiver<Incoming>,
}

impl Stdio {
    pub(super) fn start() -> Self {
        let (sender, incoming) = unbounded_channel();
        // When the input ends or breaks, the channel closes, and that ends the server.
        thread::spawn(move || read_messages(&sender));
        Self { incoming }
    }
}

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    fn send(
        &mut self,
        message: TxJsonRpcMessage<RoleServer>,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        std::future::ready(write(&message))
    }

    async fn receive(&mut self) -> Option<Incoming> {
        self.incoming.recv().await
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn read_messages(sender: &UnboundedSender<Incoming>) -> io::Result<()> {
    let mut stdin = io::stdin().lock();
    loop {
        let mut line = Vec::new();
        let length = stdin.by_ref().take(MAX_MESSAGE_BYTES).read_until(b'\n', &mut line)? as u64;
        if length == 0 {
            return Ok(());
        } else if length == MAX_MESSAGE_BYTES && !line.ends_with(b"\n") {
            stdin.skip_until(b'\n')?;
            refuse(&id_in(&line), INVALID_REQUEST, "The message is too large")?;
        } else if !line.trim_ascii().is_empty()
            && let Some(message) = parse(&line)?
        {
            sender.send(message).map_err(io::Error::other)?;
        }
    }
}

/// `None` for a message that has been refused.
fn parse(line: &[u8]) -> io::Result<Option<Incoming>> {
    let value = match wire::parse(line) {
        Ok(value) => value,
        Err(error) => {
            return refuse(&id_in(line), PARSE_ERROR, &format!("Parse error: {error}"))
                .map(|()| None);
        }
    };
    let message = Incoming::deserialize(&value).ok();
    // Notifications and responses get no reply, or two peers might refuse each other without end.
    let is_notification = value.get("method").is_some() && value.get("id").is_none();
    let is_response = value.get("result").or(value.get("error")).is_some();
    if message.is_none() && !is_notification && !is_response {
        refuse(&value["id"], INVALID_REQUEST, "Invalid request")?;
    }
    Ok(message)
}

fn id_in(line: &[u8]) -> Value {
    let found = Regex::new(ID).ok().and_then(|id| id.captures(line));
    let id = found.and_then(|found| found.get(1).or(found.get(2)));
    id.and_then(|id| serde_json::from_slice(id.as_bytes()).ok()).unwrap_or_default()
}

fn refuse(id: &Value, code: i32, message: &str) -> io::Result<()> {
    write(&json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code, "message": message } }))
}

fn write(message: &impl Serialize) -> io::Result<()> {
    let line = serde_json::to_string(message)? + "\n";
    let mut stdout = io::stdout().lock();
    stdout.write_all(line.as_bytes()).and_then(|()| stdout.flush())
}
