//! Just enough of a client to see exactly what the server sends.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use crate::support::Sandbox;

pub(crate) struct Client {
    server: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
    last_id: u64,
}

impl Client {
    pub(crate) fn start(sandbox: &Sandbox) -> Self {
        Self::of(&mut sandbox.command(&["mcp"]))
    }

    pub(crate) fn of(command: &mut Command) -> Self {
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let input = server.stdin.take().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap()).lines();
        let mut client = Self { server, input, output, last_id: 0 };
        let about = json!({ "name": "test", "version": "1" });
        let hello =
            json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": about });
        assert_eq!(client.request("initialize", hello)["result"]["serverInfo"]["name"], "reckon");
        client.notify("notifications/initialized", json!({}));
        client
    }

    /// The reply to a call that must succeed.
    #[track_caller]
    pub(crate) fn call(&mut self, arguments: Value) -> Value {
        serde_json::from_str(&self.text(arguments, false)).unwrap()
    }

    /// The error of a call that must fail, on one line.
    #[track_caller]
    pub(crate) fn refusal(&mut self, arguments: Value) -> String {
        let reply: Value = serde_json::from_str(&self.text(arguments, true)).unwrap();
        ["code", "message", "hint"].map(|key| reply["error"][key].as_str().unwrap()).join(" | ")
    }

    #[track_caller]
    pub(crate) fn text(&mut self, arguments: Value, is_error: bool) -> String {
        let reply = self.request("tools/call", json!({ "name": "reckon", "arguments": arguments }));
        let result = &reply["result"];
        assert_eq!(result["isError"], is_error, "{reply}");
        assert_eq!(result["content"].as_array().unwrap().len(), 1);
        assert_eq!(result.get("structuredContent"), None, "a reply is sent once");
        result["content"][0]["text"].as_str().unwrap().to_owned()
    }

    /// The response to a request, past any notifications.
    pub(crate) fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.begin(method, params);
        let response = std::iter::repeat_with(|| self.receive()).find(|it| it.get("id").is_some());
        response.filter(|it| it["id"] == id).expect("another request was answered")
    }

    /// Sends a request and gives its id.
    pub(crate) fn begin(&mut self, method: &str, params: Value) -> u64 {
        self.last_id += 1;
        let id = self.last_id;
        self.send(&json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }));
        id
    }

    pub(crate) fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    }

    pub(crate) fn receive(&mut self) -> Value {
        serde_json::from_str(&self.output.next().expect("the server ended").unwrap()).unwrap()
    }

    /// Closes the input, and gives whatever the server sends before it exits.
    pub(crate) fn finish(mut self) -> Vec<Value> {
        drop(self.input);
        let rest = self.output.map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect();
        assert!(self.server.wait().unwrap().success());
        rest
    }

    pub(crate) fn send(&mut self, message: &impl std::fmt::Display) {
        self.input.write_all(format!("{message}\n").as_bytes()).unwrap();
    }
}
