//! Runs a command: makes its edit, tells the DM what came of it, and asks first where it must.

use serde_json::json;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::MessageType;

use super::backend::Backend;
use super::edit;
use super::features::arguments::Arguments;
use super::features::run::{self, Done, Events, Failure, Hold};
use crate::model::Refusal;
use crate::tracker::Answers;

impl Backend {
    pub async fn run_command(&self, command: String, mut arguments: Arguments) -> Result<()> {
        // The move is worked out again after each answer, and must meet the same dice.
        arguments.seed.get_or_insert_with(rand::random);
        let mut answers = Answers::default();
        let mut hold = self.try_command(&command, arguments.clone(), &answers).await?;
        // The DM may take their time, and other requests must not wait for that.
        let backend = self.clone();
        tokio::spawn(async move {
            while let Some(open) = hold {
                let goes_on = match open {
                    Hold::Warning { message, answer } => {
                        let chosen = backend.choose(MessageType::WARNING, message, [answer, "Cancel"]).await;
                        arguments.rulings.force = true;
                        chosen.is_some_and(|chosen| chosen == answer)
                    }
                    Hold::Question(question) => {
                        let answer = backend.ask(&question).await;
                        answers.take(question, answer)
                    }
                };
                if !goes_on {
                    return;
                }
                hold = backend.try_command(&command, arguments.clone(), &answers).await.unwrap_or_default();
            }
        });
        Ok(())
    }

    /// Gives what must be answered first, if anything.
    async fn try_command(
        &self,
        command: &str,
        arguments: Arguments,
        answers: &Answers,
    ) -> Result<Option<Hold>> {
        let uri = arguments.uri.clone();
        let done = self.with(|workspace| {
            let open =
                workspace.get(&uri).ok_or_else(|| Refusal("That file is no longer open.".to_owned()))?;
            if !workspace.editor.applies_edits {
                let message = "Nothing was done, because this editor does not let a command change the text.";
                return Err(Refusal(message.to_owned()).into());
            }
            workspace.check_in_step(open)?;
            let Done { edits, record, notice } =
                run::command(open, command, arguments, answers, workspace.editor)?;
            let edit = if edits.is_empty() {
                None
            } else {
                Some(edit::workspace_edit([(open, edits.clone())], workspace.editor)?)
            };
            workspace.log(&uri, &edits, &record);
            Ok((edit, record, notice))
        })?;
        match done {
            Ok((edit, record, notice)) => {
                if notice.is_some() {
                    // The new file must be known before the text loses what went into it.
                    self.look_at_disk().await;
                }
                self.send_edit(edit, uri, record, notice).await
            }
            Err(Failure::Hold(hold)) => return Ok(Some(*hold)),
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
