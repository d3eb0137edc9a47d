//! Tells our files from other programs'. Encrypted files often end in `.enc` too, and one changed byte ruins them.

use crate::diagnostic::Code;
use crate::model::File;
use crate::syntax::{Document, Entry, Flavor, Line};

/// No one types this many characters without a space, but every line of base64 has more.
const LONGEST_WORD: usize = 40;

impl File {
    /// Whether any statement in it was understood. Nothing may write to a file of which this is not so.
    pub fn is_ours(&self) -> bool {
        let mut statements = self.document.statements(0..self.document.line_count());
        statements.any(|(number, line)| self.understands(number, line)) && !is_encrypted(&self.document)
    }

    fn understands(&self, number: usize, line: &Line) -> bool {
        let text = self.document.line_text(number);
        let code = line.layout.code.of(&text);
        if code.len() > LONGEST_WORD && !code.contains(char::is_whitespace) {
            return false;
        }
        line.keyword.is_some()
            || self.creatures_on(number).next().is_some()
            || line.entries().iter().any(|entry| self.is_meant_for_us(entry, &text))
    }

    /// A file whose only line has a mistake must still be told so.
    fn is_meant_for_us(&self, entry: &Entry, line: &str) -> bool {
        let Some(name) = &entry.name else { return entry.has("level") };
        self.analysis.definitions.knows(&name.text)
            || entry.has("level")
            || entry.has_own_worth()
            || entry.faults.iter().any(|fault| fault.code == Code::InvalidCr)
            || is_count_and_name(entry, line)
    }
}

/// `2 Oger` is a roster with a mistake in it, but `port: 5432` is none.
fn is_count_and_name(entry: &Entry, line: &str) -> bool {
    let (Some(count), Some(name)) = (&entry.count, &entry.name) else { return false };
    let gap = line.get(count.at.end..name.at.start).unwrap_or_default();
    let is_in_a_name = |letter: char| letter.is_alphanumeric() || " -'’".contains(letter);
    gap.contains(' ') && name.text.chars().all(is_in_a_name)
}

/// sops encrypts only the values, and a key such as `class` or `note` would pass for a statement.
pub fn is_encrypted(document: &Document) -> bool {
    document.flavor == Flavor::Enc && document.line_texts().any(|text| text.contains("ENC[AES256_GCM,"))
}
