//! Runs a command: makes its edit, tells the DM what came of it, and asks first where it must.

use serde_json::json;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{MessageActionItem, MessageType};

use super::backend::Backend;
use super::edit;
use super::features::actions::{self, Arguments, Done, Events, Failure};
use crate::model::Refusal;

impl Backend {
    pub async fn run_command(&self, command: String, mut arguments: Arguments) -> Result<()> {
        let Some((message, answer)) = self.try_command(&command, arguments.clone()).await? else {
            return Ok(());
        };
        // The DM may take their time, and other requests must not wait for that.
        let backend = self.clone();
        tokio::spawn(async move {
            let choices = [answer, "Cancel"]
                .map(|title| MessageActionItem { title: title.to_owned(), properties: Default::default() });
            let chosen = backend
                .client
                .show_message_request(MessageType::WARNING, message, Some(choices.into()))
                .await;
            if chosen.is_ok_and(|chosen| chosen.is_some_and(|own| own.title == answer)) {
                arguments.rulings.force = true;
                _ = backend.try_command(&command, arguments).await;
            }
        });
        Ok(())
    }

    /// Gives the question that must be answered first, if there is one, and the answer that lets it go ahead.
    async fn try_command(
        &self,
        command: &str,
        arguments: Arguments,
    ) -> Result<Option<(String, &'static str)>> {
        let uri = arguments.uri.clone();
        let done = self.with(|workspace| {
            let open =
                workspace.get(&uri).ok_or_else(|| Refusal("That file is no longer open.".to_owned()))?;
            if !workspace.editor.applies_edits {
                let message = "Nothing was done, because this editor does not let a command change the text.";
                return Err(Refusal(message.to_owned()).into());
            }
            workspace.check_in_step(open)?;
            let Done { edits, record, notice } = actions::run(open, command, arguments)?;
            if edits.is_empty() {
                return Ok((None, record, notice));
            }
            Ok((Some(edit::workspace_edit([(open, edits)], workspace.editor)?), record, notice))
        })?;
        match done {
            Ok((edit, record, notice)) => {
                if notice.is_some() {
                    // The new file must be known before the text loses what went into it.
                    self.look_at_disk().await;
                }
                self.send_edit(edit, uri, record, notice).await
            }
            Err(Failure::Question { message, answer }) => return Ok(Some((message, answer))),
            Err(Failure::Refusal(Refusal(message))) => self.warn(message).await,
            Err(Failure::Refused(refused)) => {
                self.client
                    .send_notification::<Events>(json!({ "uri": uri, "events": [refused.told()] }))
                    .await;
                self.warn(refused.with_advice()).await
            }
        }
        Ok(None)
    }
}
