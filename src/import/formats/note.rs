//! A Markdown note or plain text: front matter, fences, code spans, and stat blocks in the prose between.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::{Sink, fantasy_statblocks, obsidian, pasted, value};
use crate::import::prose::pattern;
use crate::import::record::Record;

pub fn read(text: &str, sink: Sink) -> bool {
    let mut is_known = false;
    let mut sink = |line: usize, record| {
        is_known = true;
        sink(&format!("line {}", line + 1), record);
    };
    let stat_block = |body: &str| value::yaml(body).map(|value| fantasy_statblocks::monster(&value).into());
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
                    sink(line, obsidian::inline(list).map(Record::Encounter));
                }
            }
            Event::End(TagEnd::CodeBlock | TagEnd::MetadataBlock(_)) => {
                let Some((language, body)) = open.take() else { continue };
                match language.as_str() {
                    "---" if pattern!(r#"(?m)^statblock: *["']?true"#).is_match(&body) => {
                        sink(line, stat_block(&body))
                    }
                    "statblock" => sink(line, stat_block(&body)),
                    "encounter" | "encounter-table" => obsidian::block(&body, |below, encounter| {
                        sink(line + below, encounter.map(Record::Encounter));
                    }),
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
        sink(extent.lines.start, Ok(monster.into()));
    }
    is_known
}
