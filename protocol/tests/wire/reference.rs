//! Keeps docs/messages.md in step with the types, and with the comments on them.

use std::collections::HashMap;
use std::fmt::Write;
use std::{env, fs};

use serde_reflection::{
    ContainerFormat, Format, Named, Registry, Tracer, TracerConfig, VariantFormat,
};
use wardroom_protocol::{self as wire, Notice, Request};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const HEADING: &str = "# Messages\n\n\
    Every request and notice, and every type in them. [protocol.md](protocol.md) says how they are\n\
    encoded and used. This page is generated from `protocol/src`. To write it again, run\n\
    `WARDROOM_WRITE_TYPES=1 cargo test -p wardroom-protocol --test wire reference`.\n";

/// Every type, and one value of each kind of request and notice.
pub fn trace() -> (Registry, Vec<Request>, Vec<Notice>) {
    let mut tracer = Tracer::new(TracerConfig::default());
    // A choice inside another type is explored in full only if it is named here.
    macro_rules! choices {
        ($($choice:ident)*) => { $(tracer.trace_simple_type::<wire::$choice>().unwrap();)* };
    }
    choices!(Seat Level Code Reason Scoring MatchResult Credential Opponent MatchRef Recipient);
    choices!(Activity Attendance ChallengeEnd Format Stage EntrantKind MatchupState Sanction Export);
    choices!(Length Direction Needs Invite Sealing Remedy Whereabouts Awaiting Reply);
    let requests = tracer.trace_simple_type().unwrap().1;
    let notices = tracer.trace_simple_type().unwrap().1;
    (tracer.registry().unwrap(), requests, notices)
}

/// The first paragraph of each doc comment, by its type and its field or variant, if any.
fn comments() -> HashMap<(String, String), String> {
    let mut found = HashMap::new();
    for file in fs::read_dir(format!("{ROOT}/src")).unwrap() {
        let source = fs::read_to_string(file.unwrap().path()).unwrap_or_default();
        let (mut owner, mut comment) = (String::new(), Vec::new());
        for line in source.lines() {
            let name = |text: &str| {
                text.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect::<String>()
            };
            if let Some(text) = line.trim_start().strip_prefix("///") {
                comment.push(text.trim());
                continue;
            } else if comment.is_empty()
                || line.starts_with(['#', ')'])
                || owner.is_empty() && line.starts_with(' ')
            {
                owner.retain(|_| line != "}");
                continue;
            }
            let member = match line.strip_prefix("pub struct ").or(line.strip_prefix("pub enum ")) {
                Some(rest) => {
                    owner = name(rest);
                    String::new()
                }
                None => name(line.trim_start().trim_start_matches("pub ")),
            };
            let paragraph: Vec<_> = comment.drain(..).take_while(|text| !text.is_empty()).collect();
            let text = paragraph.join(" ").replace("[`", "`").replace("`]", "`");
            found.entry((owner.clone(), member)).or_insert(text);
            owner.retain(|_| line.starts_with(' ') || line.ends_with('{'));
        }
    }
    found
}

fn type_of(format: &Format) -> String {
    match format {
        Format::TypeName(name) => name.clone(),
        Format::Str => "string".into(),
        Format::Option(inner) => type_of(inner) + "?",
        Format::Seq(item) => format!("[{}]", type_of(item)),
        Format::TupleArray { content, size } => format!("{}×{size}", type_of(content)),
        Format::Tuple(parts) => {
            format!("({})", parts.iter().map(type_of).collect::<Vec<_>>().join(", "))
        }
        number => format!("{number:?}").to_lowercase(),
    }
}

fn fields_of(variant: &VariantFormat) -> String {
    let named = |field: &Named<Format>| format!("`{}: {}`", field.name, type_of(&field.value));
    match variant {
        VariantFormat::NewType(inner) => format!("`{}`", type_of(inner)),
        VariantFormat::Struct(fields) => fields.iter().map(named).collect::<Vec<_>>().join(", "),
        VariantFormat::Unit => String::new(),
        other => panic!("{other:?} has no names for its fields"),
    }
}

/// Serde has `not_your_turn` for the variant `NotYourTurn`.
fn variant_name(name: &str) -> String {
    name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

#[test]
fn the_reference_is_up_to_date() {
    let (registry, comments) = (trace().0, comments());
    let mut types: Vec<_> = registry.iter().collect();
    types.sort_by_key(|(name, _)| {
        ["Reply", "Notice", "Request"]
            .iter()
            .position(|it| it == name)
            .map_or(0, |at| -1 - at as i8)
    });
    let mut page = HEADING.to_owned();
    for (name, format) in types {
        let about = |member: &str| {
            comments.get(&(name.clone(), member.to_owned())).map_or("", String::as_str)
        };
        writeln!(page, "\n## {name}\n\n{}", about("")).unwrap();
        match format {
            ContainerFormat::NewTypeStruct(inner) => {
                writeln!(page, "It is a `{}`.", type_of(inner)).unwrap()
            }
            ContainerFormat::Struct(fields) => {
                page += "\n| Field | Type | Meaning |\n|---|---|---|\n";
                for Named { name, value } in fields {
                    writeln!(page, "| `{name}` | `{}` | {} |", type_of(value), about(name))
                        .unwrap();
                }
            }
            ContainerFormat::Enum(variants) => {
                page += "\n| Kind | Name | Fields | Meaning |\n|---|---|---|---|\n";
                for (kind, Named { name, value }) in variants {
                    writeln!(
                        page,
                        "| {kind} | `{name}` | {} | {} |",
                        fields_of(value),
                        about(&variant_name(name))
                    )
                    .unwrap();
                }
            }
            other => panic!("{name} is {other:?}"),
        }
    }
    let file = format!("{ROOT}/../docs/messages.md");
    if env::var_os("WARDROOM_WRITE_TYPES").is_some() {
        fs::write(&file, &page).unwrap();
    }
    let saved = fs::read_to_string(file).unwrap().replace("\r\n", "\n");
    assert!(
        saved == page,
        "docs/messages.md is stale. A change to the wire also raises `VERSION`.\n{HEADING}"
    );
}
