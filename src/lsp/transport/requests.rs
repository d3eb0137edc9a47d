//! Rewrites the messages that the library would refuse, or drop without a word.

use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::Request;
use tower_lsp_server::ls_types::{DidChangeTextDocumentParams, Uri};

use super::MISSED_CHANGE;

pub fn repair(request: Request) -> Request {
    match request.method() {
        "initialize" => with_params(request, simplify_initialize),
        "textDocument/didChange" => check_change(request),
        // The library answers an unknown method with an error, as it must, unless the name starts like this.
        method if method.starts_with("$/") => match request.id() {
            Some(id) => Request::build(format!("enc/unknown/{method}")).id(id.clone()).finish(),
            None => request,
        },
        _ => request,
    }
}

/// Gives the same message, with its parameters changed if it has any.
pub fn with_params(request: Request, change: impl FnOnce(&mut Value)) -> Request {
    let (method, id, params) = request.into_parts();
    let mut changed = Request::build(method);
    if let Some(id) = id {
        changed = changed.id(id);
    }
    if let Some(mut params) = params {
        change(&mut params);
        changed = changed.params(params);
    }
    changed.finish()
}

/// The library's types refuse any value that is newer than they are. So only what the server reads is kept, and the
/// capabilities travel in the one field of theirs that takes any JSON.
fn simplify_initialize(params: &mut Value) {
    *params = json!({
        "rootUri": params["rootUri"],
        "workspaceFolders": params["workspaceFolders"],
        "initializationOptions": params["initializationOptions"],
        "capabilities": {"experimental": params["capabilities"]},
    });
}

fn check_change(request: Request) -> Request {
    let params = request.params().unwrap_or(&Value::Null);
    if request.id().is_none() && DidChangeTextDocumentParams::deserialize(params).is_ok() {
        return request;
    }
    let uri = Uri::deserialize(&params["textDocument"]["uri"]).ok();
    Request::build(MISSED_CHANGE).params(json!({ "uri": uri })).finish()
}
