//! Addresses that the editor spells in a way that the library refuses, as Helix does with `[`, `]` and `^`.
//!
//! They are corrected on the way in and restored on the way out, since an editor may know a file by its spelling.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::Value;
use tower_lsp_server::jsonrpc::{Request, Response};
use tower_lsp_server::ls_types::Uri;

use super::requests::with_params;
use crate::lsp::uri;

/// Maps each corrected address to the editor's spelling of it.
#[derive(Clone, Default)]
pub struct Spellings(Arc<Mutex<HashMap<String, String>>>);

impl Spellings {
    pub fn correct(&self, request: Request) -> Request {
        let mut correct = |address: &mut String| {
            if address.parse::<Uri>().is_err()
                && let Some(corrected) = uri::parse_loosely(address)
            {
                let written = std::mem::replace(address, corrected.as_str().to_owned());
                self.lock().insert(address.clone(), written);
            }
        };
        with_params(request, |params| for_each_address(params, &mut correct))
    }

    pub fn restore_in_request(&self, request: Request) -> Request {
        with_params(request, |params| self.restore(params))
    }

    pub fn restore_in_response(&self, response: Response) -> Response {
        let (id, mut result) = response.into_parts();
        if let Ok(result) = &mut result {
            self.restore(result);
        }
        Response::from_parts(id, result)
    }

    fn restore(&self, message: &mut Value) {
        let spellings = self.lock();
        if spellings.is_empty() {
            return;
        }
        for_each_address(message, &mut |address| {
            if let Some(written) = spellings.get(address) {
                address.clone_from(written);
            }
        });
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<String, String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn for_each_address(value: &mut Value, visit: &mut impl FnMut(&mut String)) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| for_each_address(item, visit)),
        Value::Object(fields) => {
            for (key, field) in fields {
                match (key.as_str(), field) {
                    ("uri" | "rootUri" | "href", Value::String(address)) => visit(address),
                    // An edit without versions has the addresses as its keys.
                    ("changes", Value::Object(changes)) => {
                        for (mut address, edits) in std::mem::take(changes) {
                            visit(&mut address);
                            changes.insert(address, edits);
                        }
                    }
                    (_, other) => for_each_address(other, visit),
                }
            }
        }
        _ => {}
    }
}
