//! The editor's `enc` settings.

use std::collections::{HashMap, HashSet};

use serde::Deserialize;
use serde_json::Value;

use crate::diagnostic::{Code, Severity};
use crate::ide::HintKinds;
use crate::model::Settings;
use crate::rules::Edition;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Config {
    /// It applies to files that name none.
    pub edition: Edition,
    pub hints: HintKinds,
    pub hides_lenses: bool,
    /// Headers are not outdented as they are typed.
    pub keeps_indentation: bool,
    /// The cautions that are switched off.
    silenced: HashSet<Code>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Written {
    /// `2014` and `"2014"` are both natural in a settings file.
    edition: Value,
    hints: HintKinds,
    code_lens: Option<bool>,
    outdent: Option<bool>,
    cautions: HashMap<String, bool>,
}

impl Written {
    const KEYS: [&str; 5] = ["edition", "hints", "codeLens", "outdent", "cautions"];
}

impl Config {
    /// Reads the `enc` section, or an object that holds it. Gives `None` if none of the settings there are ours.
    pub fn read(settings: &Value) -> Option<Result<Self, String>> {
        let section = match settings.get("enc") {
            Some(section) if section.is_object() => section,
            None if Written::KEYS.iter().any(|key| settings.get(key).is_some()) => settings,
            _ => return None,
        };
        Some(
            Written::deserialize(section)
                .map_err(|error| format!("The enc settings cannot be read: {error}."))
                .and_then(Self::checked),
        )
    }

    fn checked(written: Written) -> Result<Self, String> {
        let edition = match &written.edition {
            Value::Null => Ok(Edition::default()),
            Value::String(name) => name.parse(),
            other => other.to_string().parse(),
        };
        let edition = edition.map_err(|_| {
            format!("The setting enc.edition is {}, but must be 2024 or 2014.", written.edition)
        })?;
        let switched_off =
            written.cautions.iter().filter(|(_, on)| !**on).filter_map(|(code, _)| code.parse::<Code>().ok());
        let silenced = switched_off.filter(|code| code.severity() == Severity::Hint).collect();
        Ok(Self {
            edition,
            hints: written.hints,
            hides_lenses: written.code_lens == Some(false),
            keeps_indentation: written.outdent == Some(false),
            silenced,
        })
    }

    pub fn shows(&self, code: Code) -> bool {
        !self.silenced.contains(&code)
    }

    pub fn defaults(&self) -> Settings {
        Settings { edition: self.edition, ..Settings::default() }
    }
}
