//! What the commands really print fits the published schema.

use serde_json::Value;

use crate::support::{Folder, enc};

const CAMPAIGN: &str = "advancement xp\nparty\n  Aria: wizard, ac 12, hp 8\n  Brom\n";
const SESSION: &str =
    "encounter Done\n  played 2026-03-14\n  Ogre\n  Orge\nday Trip\n  The ford\nodds\n  2d6\n  need 7\n";
const FIGHT: &str = "encounter The ford\n  Ghoul\n  wave 2\n  1d4 Wolf\n  note: wet\n  initiative\n  > 9 Ghoul: -3\n    5 Aria: concentrating\n";

fn fits(command: &str, output: &Value) -> Result<(), String> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    let mut schema = enc(&["schema", command], "").json();
    // Published objects may gain keys. Here they may not, so that one which the schema lacks is noticed.
    let is_whole =
        |name: &str, own: &Value| own["type"] == "object" && !["Attack", "Save", "Damage"].contains(&name);
    for (_, definition) in
        schema["$defs"].as_object_mut().unwrap().iter_mut().filter(|(name, own)| is_whole(name, own))
    {
        definition["unevaluatedProperties"] = false.into();
    }
    compiler.add_resource("urn:enc", schema).unwrap();
    let compiled = compiler.compile("urn:enc", &mut schemas).unwrap();
    schemas.validate(output, compiled).map_err(|error| format!("{error:#}"))
}

#[test]
fn every_command_prints_what_its_schema_says() {
    let folder = Folder::with(&[("campaign.enc", CAMPAIGN), ("1.enc", SESSION), ("2.enc", FIGHT)]);
    folder.write("a.csv", "name,cr,hp\nImp,1,lots\nBad,77,1\n");
    folder.write("3.enc", "table Road: d4\n  1-4: Wolf\n");
    let mut tried = Vec::new();
    for (command, words) in [
        ("show", "show"),
        ("check", "check"),
        ("build", "build --party 3,3,4 --target low"),
        ("ledger", "ledger"),
        ("monsters", "monsters wolf"),
        ("spells", "spells hold"),
        ("odds", "odds 1.enc"),
        ("sim", "sim 2.enc --fights 9"),
        ("play", "play 2.enc use Ghoul Multiattack Aria --seed 1"),
        ("play", "play 2.enc damage Nobody 3"),
        ("play", "play 2.enc join"),
        ("play", "play 2.enc end"),
        ("roll", "roll 2.enc"),
        ("roll-dice", "roll 4d6kh3"),
        ("roll-table", "roll 3.enc --table Road"),
        ("fmt", "fmt --check"),
        ("export", "export 2.enc --to csv"),
        ("import", "import a.csv"),
        ("init", "init new"),
    ] {
        let mut output = folder.enc(&words.split(' ').chain(["--json"]).collect::<Vec<_>>()).json();
        assert_eq!(fits(command, &output), Ok(()), "{words}");
        *output.as_object_mut().unwrap().values_mut().next().unwrap() = serde_json::json!([[true]]);
        assert!(fits(command, &output).is_err(), "{words}");
        tried.push(format!("#/$defs/{command}"));
    }
    let all = enc(&["schema"], "").json();
    assert!(
        all["anyOf"].as_array().unwrap().iter().all(|one| tried.iter().any(|own| one["$ref"] == *own)),
        "{}",
        all["anyOf"]
    );
}

#[test]
fn the_published_schema_is_current() {
    let published: Value =
        serde_json::from_str(&std::fs::read_to_string("docs/schema.json").unwrap()).unwrap();
    assert!(published == enc(&["schema"], "").json(), "run `cargo run -- schema > docs/schema.json`");
}
