//! A small editor: it speaks the protocol to the real server, and applies the edits that it is sent.

use std::collections::{HashMap, VecDeque};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

use super::cursor::marked_position;
use super::{Folder, at, position_in, unmarked};

pub struct Client {
    pub server: Child,
    input: ChildStdin,
    inbox: Receiver<Value>,
    last_id: u64,
    documents: HashMap<String, (i64, String)>,
    /// Every request and notification from the server that no test has taken yet.
    received: Vec<Value>,
    pub folder: Folder,
    /// The document that requests are about: the one opened last.
    pub uri: String,
    /// It is set by a `$0` in the text, and stays where it is when the text changes.
    cursor: Option<Value>,
    pub settings: Value,
    pub capabilities: Value,
    /// The answers to the server's next questions. Past them, each is waved away.
    pub answers: VecDeque<Value>,
    /// While this is set, it is the reply to every edit, and no edit is made.
    pub edit_refusal: Option<Value>,
    /// It collects what is sent during [`Self::at_once`].
    held_back: Option<Vec<u8>>,
}

impl Client {
    /// An editor that can do everything, with one file open.
    pub fn editing(text: &str) -> Self {
        let mut client = Self::in_folder(Folder::with(&[]));
        client.open("a.enc", text);
        client
    }

    pub fn in_folder(folder: Folder) -> Self {
        Self::start(
            folder,
            json!({
                "workspace": {"applyEdit": true, "configuration": true, "workspaceEdit": {"documentChanges": true}, "inlayHint": {"refreshSupport": true}},
                "textDocument": {
                    "hover": {"contentFormat": ["markdown"]},
                    "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
                    "codeAction": {"isPreferredSupport": true, "codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}},
                },
            }),
        )
    }

    pub fn start(folder: Folder, capabilities: Value) -> Self {
        let mut command = folder.command();
        command.args(["lsp", "--stdio"]);
        Self::spawn(command, folder, capabilities)
    }

    /// Any server, so that the benchmarks can run a peer.
    pub fn spawn(mut command: Command, folder: Folder, capabilities: Value) -> Self {
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (input, mut output) =
            (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
        let (sender, inbox) = channel();
        std::thread::spawn(move || {
            while read_message(&mut output).is_some_and(|message| sender.send(message).is_ok()) {}
        });
        let (documents, received, uri) = Default::default();
        let mut client = Self {
            server,
            input,
            inbox,
            last_id: 0,
            documents,
            received,
            folder,
            uri,
            cursor: None,
            settings: Value::Null,
            capabilities: Value::Null,
            answers: VecDeque::new(),
            edit_refusal: None,
            held_back: None,
        };
        let root = client.uri_of("");
        // The simulator asks for a refresh whenever it finishes, so only its own test switches it on.
        let options = json!({"hints": {"sim": false}});
        client.capabilities = client.request(
            "initialize",
            json!({"rootUri": root, "capabilities": capabilities, "initializationOptions": options}),
        )["capabilities"]
            .take();
        client.notify("initialized", json!({}));
        client
    }

    pub fn uri_of(&self, name: &str) -> String {
        let path = self.folder.path(name).display().to_string().replace('\\', "/");
        let escaped = |byte: u8| {
            if byte.is_ascii_alphanumeric() || b"/.-_".contains(&byte) {
                char::from(byte).to_string()
            } else {
                format!("%{byte:02X}")
            }
        };
        format!("file:///{}", path.trim_start_matches('/').bytes().map(escaped).collect::<String>())
    }

    /// A `$0` in the text marks the cursor.
    pub fn open(&mut self, name: &str, text: &str) {
        self.cursor = marked_position(text);
        let text = unmarked(text);
        self.uri = if name.contains(':') { name.to_owned() } else { self.uri_of(name) };
        let language = [(".md", "markdown"), (".py", "python")]
            .into_iter()
            .find(|(ending, _)| name.ends_with(ending))
            .map_or("enc", |(_, id)| id);
        self.documents.insert(self.uri.clone(), (1, text.clone()));
        self.notify(
            "textDocument/didOpen",
            json!({"textDocument": {"uri": self.uri, "languageId": language, "version": 1, "text": text}}),
        );
    }

    pub fn text(&self) -> &str {
        &self.documents[&self.uri].1
    }

    /// Moves the cursor to the `$0` in an excerpt of the current document.
    #[track_caller]
    pub fn move_to(&mut self, excerpt: &str) -> &mut Self {
        self.cursor = Some(position_in(self.text(), excerpt));
        self
    }

    #[track_caller]
    pub fn cursor(&self) -> Value {
        self.cursor.clone().expect("no `$0` has marked the cursor")
    }

    /// Types over a stretch, given as line and UTF-16 column.
    pub fn change(&mut self, start: (usize, usize), end: (usize, usize), text: &str) {
        let range = json!({"start": at(start.0, start.1), "end": at(end.0, end.1)});
        self.apply(&self.uri.clone(), &json!([{"range": range, "newText": text}]));
    }

    /// Applies edits that all refer to the text as it is, and tells the server.
    pub fn apply(&mut self, uri: &str, edits: &Value) {
        let (version, text) = self.documents.get_mut(uri).unwrap();
        let mut edits: Vec<_> = edits
            .as_array()
            .unwrap()
            .iter()
            .map(|edit| (offset(text, &edit["range"]["start"]), offset(text, &edit["range"]["end"]), edit))
            .collect();
        edits.sort_by_key(|&(start, end, _)| (start, end));
        assert!(edits.windows(2).all(|pair| pair[0].1 <= pair[1].0), "edits overlap");
        let mut changes = Vec::new();
        for (start, end, edit) in edits.into_iter().rev() {
            text.replace_range(start..end, edit["newText"].as_str().unwrap());
            changes.push(json!({"range": edit["range"], "text": edit["newText"]}));
        }
        *version += 1;
        let params = json!({"textDocument": {"uri": uri, "version": version}, "contentChanges": changes});
        self.notify("textDocument/didChange", params);
    }

    pub fn apply_workspace_edit(&mut self, edit: &Value) {
        let plain = edit["changes"]
            .as_object()
            .into_iter()
            .flatten()
            .map(|(uri, edits)| json!({"textDocument": {"uri": uri}, "edits": edits}));
        for change in edit["documentChanges"].as_array().cloned().unwrap_or_else(|| plain.collect()) {
            let (uri, version) =
                (change["textDocument"]["uri"].as_str().unwrap(), &change["textDocument"]["version"]);
            assert!(version.is_null() || *version == self.documents[uri].0, "an edit for another version");
            self.apply(uri, &change["edits"]);
        }
    }

    /// For the text as it is now.
    pub fn diagnostics(&mut self) -> Value {
        let (uri, version) = (self.uri.clone(), self.documents[&self.uri].0);
        self.take("textDocument/publishDiagnostics", |params| {
            params["uri"] == uri && params["version"] == version
        })["diagnostics"]
            .take()
    }

    /// A request about the current document.
    pub fn ask(&mut self, method: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({"uri": self.uri});
        self.request(
            &if method.starts_with("enc/") { method.to_owned() } else { format!("textDocument/{method}") },
            params,
        )
    }

    /// Sends a request about the place where the cursor is.
    #[track_caller]
    pub fn ask_here(&mut self, method: &str, mut params: Value) -> Value {
        params["position"] = self.cursor();
        self.ask(method, params)
    }

    /// Each as `line: label`, without the simulator's, which come when they are ready.
    pub fn hints(&mut self) -> Vec<String> {
        self.all_hints()
            .into_iter()
            .filter(|hint| !["wins ", "gets through ", "arrives at ~"].iter().any(|late| hint.contains(late)))
            .collect()
    }

    pub fn all_hints(&mut self) -> Vec<String> {
        let hints = self.ask("inlayHint", json!({"range": {"start": at(0, 0), "end": at(99_999, 0)}}));
        hints
            .as_array()
            .unwrap()
            .iter()
            .map(|hint| format!("{}: {}", hint["position"]["line"], hint["label"].as_str().unwrap()))
            .collect()
    }

    pub fn hover(&mut self) -> String {
        self.ask_here("hover", json!({}))["contents"]["value"].as_str().unwrap_or_default().to_owned()
    }

    pub fn actions(&mut self) -> Value {
        self.ask(
            "codeAction",
            json!({"range": {"start": self.cursor(), "end": self.cursor()}, "context": {"diagnostics": []}}),
        )
    }

    #[track_caller]
    pub fn action(&mut self, title: &str) -> Value {
        let actions = self.actions();
        let found = actions.as_array().unwrap().iter().find(|action| action["title"] == title);
        found.unwrap_or_else(|| panic!("no {title:?} among {}", super::each(&actions, "title"))).clone()
    }

    /// Runs a command and waits for its edit. The error is the message with which the server refused.
    pub fn execute(&mut self, command: &Value) -> Result<(), String> {
        self.request(
            "workspace/executeCommand",
            json!({"command": command["command"], "arguments": command["arguments"]}),
        );
        let mut outcome = self.take_any(|message| {
            message["method"] == "workspace/applyEdit" || message["method"] == "window/showMessage"
        });
        outcome["params"]["message"].take().as_str().map_or(Ok(()), |message| Err(message.to_owned()))
    }

    #[track_caller]
    pub fn run_action(&mut self, title: &str) -> &str {
        let action = self.action(title);
        self.execute(&action["command"]).unwrap();
        self.text()
    }

    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.try_request(method, params).unwrap_or_else(|error| panic!("{method}: {error}"))
    }

    pub fn try_request(&mut self, method: &str, params: Value) -> Result<Value, Value> {
        self.last_id += 1;
        let id = self.last_id;
        self.send(json!({"id": id, "method": method, "params": params}));
        let mut reply = self.take_any(|message| message["id"] == id && message["method"].is_null());
        if reply["error"].is_null() { Ok(reply["result"].take()) } else { Err(reply["error"].take()) }
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({"method": method, "params": params}));
    }

    /// Waits for a message from the server, and gives its parameters.
    pub fn take(&mut self, method: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
        self.take_any(|message| message["method"] == method && is_wanted(&message["params"]))["params"].take()
    }

    /// Gives the parameters of all such messages that have come so far, in their order.
    pub fn take_all(&mut self, method: &str) -> Vec<Value> {
        let taken = self.received.extract_if(.., |message| message["method"] == method);
        taken.map(|mut message| message["params"].take()).collect()
    }

    /// Sends the notifications in one write, so that the server reads them together.
    pub fn at_once(&mut self, send: impl FnOnce(&mut Self)) {
        self.held_back = Some(Vec::new());
        send(self);
        let bytes = self.held_back.take().unwrap();
        self.send_bytes(&bytes);
    }

    pub fn close(&mut self) {
        self.notify("textDocument/didClose", json!({"textDocument": {"uri": self.uri}}));
    }

    /// Lets the server finish with what was typed, and makes the edits that it asks for meanwhile.
    pub fn settle(&mut self) {
        loop {
            let before = self.text().to_owned();
            // The server waits for a pause in the typing, which starts once it has seen the last change.
            self.hints();
            std::thread::sleep(Duration::from_millis(30));
            self.hints();
            self.hints();
            if self.text() == before {
                return;
            }
        }
    }

    /// Sends `exit`, leaves standard input open, and gives the exit status.
    pub fn exit(mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        while self.inbox.recv_timeout(Duration::from_secs(60)).is_ok() {}
        self.server.wait().unwrap().code()
    }

    fn take_any(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(index) = self.received.iter().position(&is_wanted) {
                return self.received.remove(index);
            }
            let message =
                self.inbox.recv_timeout(Duration::from_secs(60)).expect("the server did not answer");
            if message["method"].is_string() && !message["id"].is_null() {
                let mut reply = match &self.edit_refusal {
                    Some(refusal) if message["method"] == "workspace/applyEdit" => refusal.clone(),
                    _ => json!({"result": self.answer(&message)}),
                };
                reply["id"] = message["id"].clone();
                self.send(reply);
            }
            self.received.push(message);
        }
    }

    fn is_outdated(&self, edit: &Value) -> bool {
        let mut documents =
            edit["documentChanges"].as_array().into_iter().flatten().map(|change| &change["textDocument"]);
        documents.any(|one| {
            one["version"]
                .as_i64()
                .is_some_and(|version| version < self.documents[one["uri"].as_str().unwrap()].0)
        })
    }

    fn answer(&mut self, request: &Value) -> Value {
        match request["method"].as_str() {
            Some("window/showMessageRequest" | "enc/ask") => self.answers.pop_front().unwrap_or_default(),
            Some("workspace/configuration") => json!([self.settings]),
            Some("workspace/applyEdit") if self.is_outdated(&request["params"]["edit"]) => {
                json!({"applied": false})
            }
            Some("workspace/applyEdit") => {
                self.apply_workspace_edit(&request["params"]["edit"]);
                json!({"applied": true})
            }
            _ => Value::Null,
        }
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = json!("2.0");
        message.as_object_mut().unwrap().retain(|key, value| key != "params" || !value.is_null());
        self.send_body(message.to_string().as_bytes());
    }

    pub fn send_body(&mut self, body: &[u8]) {
        self.send_bytes(&[format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat());
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        match &mut self.held_back {
            Some(held_back) => held_back.extend(bytes),
            None => self.input.write_all(bytes).unwrap(),
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

fn read_message(output: &mut BufReader<impl Read>) -> Option<Value> {
    let headers: Vec<String> =
        output.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let mut body =
        vec![0; headers.iter().find_map(|header| header.strip_prefix("Content-Length: "))?.parse().ok()?];
    output.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}

/// Positions past an end are moved back to it, as the protocol says.
fn offset(text: &str, position: &Value) -> usize {
    let Some(line) = text.split_inclusive('\n').nth(position["line"].as_u64().unwrap() as usize) else {
        return text.len();
    };
    let (start, mut units) = (line.as_ptr() as usize - text.as_ptr() as usize, 0);
    let before = line.trim_end_matches(['\r', '\n']).chars().take_while(|letter| {
        units += letter.len_utf16() as u64;
        units <= position["character"].as_u64().unwrap()
    });
    start + before.map(char::len_utf8).sum::<usize>()
}
