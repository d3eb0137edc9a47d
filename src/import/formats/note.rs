//! A Markdown note or plain text: front matter, fences, code spans, and stat blocks in the prose between.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::{Sink, fantasy_statblocks, obsidian, pasted, value};
use crate::import::prose::pattern;
use crate::import::record::{Read, Record};

pub fn read(text: &str, sink: Sink) -> bool {
    let mut is_known = false;
    // A block may be of a known kind, and yet hold no record.
    let mut sink = |line: usize, record: Option<Read<Record>>| {
        is_known = true;
        record.into_iter().for_each(|record| sink(&format!("line {}", line + 1), record));
    };
    let mut prose: Vec<&str> = text.lines().collect();
    let (mut line, mut counted) = (0, 0);
    let mut open: Option<(String, String)> = None;
    for (event, bytes) in Parser::new_ext(text, Options::ENABLE_YAML_STYLE_METADATA_BLOCKS).into_offset_iter()
    {
        if matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))) && bytes.start > counted {
            line += text[counted..bytes.start].matches('\n').count();
            counted = bytes.start;
        }
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                open = Some((info.trim().to_owned(), String::new()))
            }
            Event::Start(Tag::MetadataBlock(_)) => open = Some(("---".to_owned(), String::new())),
            Event::Text(words) => open.iter_mut().for_each(|(_, body)| body.push_str(&words)),
            Event::Code(code) => {
                if let Some(list) = code.strip_prefix("encounter:") {
                    sink(line, Some(obsidian::inline(list).map(Record::Encounter)));
                }
            }
            Event::End(TagEnd::CodeBlock | TagEnd::MetadataBlock(_)) => {
                let Some((language, body)) = open.take() else { continue };
                match language.as_str() {
                    "---" if !pattern!(r#"(?m)^statblock: *["']?true"#).is_match(&body) => continue,
                    "---" | "statblock" => match value::yaml(&body) {
                        Ok(value) if fantasy_statblocks::only_shows(&value) => sink(line, None),
                        Ok(value) => sink(line, Some(Ok(fantasy_statblocks::monster(&value).into()))),
                        Err((above, message)) => sink(line + 1 + above, Some(Err(message))),
                    },
                    "encounter" | "encounter-table" => obsidian::block(&body, line, |line, encounter| {
                        sink(line, Some(encounter.map(Record::Encounter)));
                    }),
                    "json" if body.contains("\"name\"") => {
                        super::json::read(&body, &mut |_, record| sink(line, Some(record)));
                    }
                    "enc" => {}
                    _ => continue,
                }
                prose.iter_mut().skip(line).take(body.lines().count() + 2).for_each(|line| *line = "```");
            }
            _ => {}
        }
    }
    for extent in pasted::find(&prose) {
        let mut monster = pasted::monster(&prose[extent.lines.clone()]);
        monster.note(
            "After the stat block",
            prose[extent.lines.end..extent.prose_end]
                .join("\n")
                .trim_matches(['\n', ' ', '>', '-', '_', '}']),
        );
        sink(extent.lines.start, Some(Ok(monster.into())));
    }
    is_known
}
