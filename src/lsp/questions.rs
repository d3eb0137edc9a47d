//! Puts a question to the DM, in the best way that the editor has.

use tower_lsp_server::ls_types::{MessageActionItem, MessageType, request};

use super::backend::Backend;
use crate::tracker::{Choice, Question, QuestionKind};

const DONE: &str = "Done";

/// The answer has the labels that were picked, or what was typed. It is `null` if the DM backs out.
enum Ask {}

impl request::Request for Ask {
    type Params = serde_json::Value;
    type Result = Option<Vec<String>>;
    const METHOD: &'static str = "enc/ask";
}

impl Backend {
    pub async fn ask(&self, question: &Question) -> Option<Vec<String>> {
        if question.kind != QuestionKind::Several || self.editor().picks_several {
            return self.ask_at_once(question).await;
        }
        let mut picked: Vec<String> = Vec::new();
        loop {
            let mut step = question.clone();
            step.kind = QuestionKind::One;
            for choice in step.choices.iter_mut().filter(|choice| !choice.is_whole) {
                choice.label =
                    format!("[{}] {}", if picked.contains(&choice.label) { 'x' } else { ' ' }, choice.label);
            }
            step.choices.insert(0, Choice::new(DONE, ""));
            let label = self.ask_at_once(&step).await?.pop()?;
            let place = step.choices.iter().position(|choice| choice.label == label)?;
            let Some(choice) = place.checked_sub(1).map(|place| &question.choices[place]) else {
                return Some(picked);
            };
            if choice.is_whole {
                return Some(vec![label]);
            } else if picked.contains(&choice.label) {
                picked.retain(|own| *own != choice.label);
            } else {
                picked.push(choice.label.clone());
            }
        }
    }

    async fn ask_at_once(&self, question: &Question) -> Option<Vec<String>> {
        if self.editor().asks {
            return self.client.send_request::<Ask>(serde_json::to_value(question).ok()?).await.ok()?;
        } else if question.kind == QuestionKind::Number {
            self.warn("This editor cannot ask for a number. Type it into the text.").await;
            return None;
        }
        let labels = question.choices.iter().map(|choice| choice.label.as_str());
        self.choose(MessageType::INFO, question.prompt.clone(), labels).await.map(|label| vec![label])
    }

    /// Asks with the protocol's own message, which every editor can show.
    pub async fn choose(
        &self,
        kind: MessageType,
        message: String,
        labels: impl IntoIterator<Item = &str>,
    ) -> Option<String> {
        let item =
            |title: &str| MessageActionItem { title: title.to_owned(), properties: Default::default() };
        let items = labels.into_iter().map(item).collect();
        Some(self.client.show_message_request(kind, message, Some(items)).await.ok()??.title)
    }
}
